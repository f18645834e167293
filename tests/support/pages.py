"""What a student does in the pages, in either language. Each step starts and ends in a room."""

from pathlib import Path

from playwright.sync_api import expect


def send(page, text):
    cells = page.locator(".cell").count()
    page.locator("#prompt-cell textarea").focus()
    page.keyboard.insert_text(text)
    page.locator(".prompt-send").click()
    expect(page.locator(".cell")).to_have_count(cells + 1)


def finished_cell(page):
    cell = page.locator(".cell").last
    expect(cell).not_to_have_attribute("data-status", "running")
    assert cell.get_attribute("data-status") == "done", cell.inner_text()
    return cell


def upload(page, *files, timeout=None):
    """Each file is a path, or a name and its text."""
    contents = (
        (file.name, file.read_bytes()) if isinstance(file, Path) else (file[0], file[1].encode())
        for file in files
    )
    ready = page.locator(".item[data-status=ready]")
    before = ready.count()
    page.set_input_files(
        "[data-uploader] [name=file]",
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents],
    )
    expect(ready).to_have_count(before + len(files), timeout=timeout)


def write_note(page, title, text):
    room = page.url
    page.goto(room + "notes/new/")
    page.fill("[name=title]", title)
    page.fill("[name=content]", text)
    with page.expect_navigation():
        page.locator("main form .button.primary").click()
    page.goto(room)


def answer_test(page, count):
    """Choose the first option each time, go on to the score and give the number that were right."""
    right = 0
    for _ in range(count):
        page.locator("button.option").first.click()
        expect(page.locator("[data-next]")).to_be_visible()
        right += page.locator("#step .option").first.evaluate("o => o.matches('.right')")
        page.locator("[data-next]").click()
    return right
