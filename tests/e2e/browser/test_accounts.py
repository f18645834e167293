from playwright.sync_api import expect

from tests.support.browser import PASSWORD


def sign_in(page, email):
    page.fill("[name=login]", email)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")


def test_a_student_signs_up_and_in_again_by_email_in_any_case(visit, server):
    page = visit(server)
    room = page.url
    page.context.clear_cookies()
    page.goto("/")
    sign_in(page, page.email.upper())
    expect(page).to_have_url(room)


def test_a_note_and_an_upload_are_sent_once_she_is_signed_in_again(visit, server):
    note = visit(server)
    library = note.context.new_page()
    library.goto(note.url + "library/")
    note.goto(note.url + "notes/new/")
    note.fill("[name=title]", "Serce")
    note.context.clear_cookies()
    note.get_by_role("button", name="Save").click()
    file = {"name": "nerki.txt", "mimeType": "text/plain", "buffer": b"Nerka filtruje krew."}
    library.set_input_files("[name=file]", file)
    expect(library.get_by_text("You have been signed out.")).to_be_visible()
    note.fill("[name=content]", "Dopisane po wylogowaniu.")

    with note.context.expect_page() as opened:
        note.get_by_role("link", name="Sign in").click()
    sign_in(opened.value, note.email)
    expect(note.get_by_text("The note is saved.")).to_be_visible()
    expect(note.locator("[name=content]")).to_have_value("Dopisane po wylogowaniu.")
    expect(library.get_by_role("link", name="nerki.txt")).to_be_visible()
