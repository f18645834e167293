from playwright.sync_api import expect

from tests.support.browser import PASSWORD


def test_a_student_signs_up_and_in_again_by_email_in_any_case(visit, server):
    page = visit(server)
    room = page.url
    page.context.clear_cookies()
    page.goto("/")
    page.fill("[name=login]", page.email.upper())
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page).to_have_url(room)
