"""A silent model, and editing the prompt that was stopped."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import finished_cell, send
from tests.support.standin import replies


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_silent_model_is_named_and_can_be_left(visit, model_server, screen):
    model_server.model.responder = replies.hang()
    page = visit(model_server, screen)
    page.clock.install()
    send(page, "@oddychanie.md Czym jest wdech? rozdz. 2")
    expect(page.locator("[data-job-message]")).to_have_text("Waiting for the model...")
    switch = page.get_by_role("button", name="Use source-only mode")
    expect(switch).to_be_hidden()
    page.clock.fast_forward(20_000)
    expect(switch).to_be_visible()

    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    field = page.locator("#prompt-cell textarea")
    field.fill("Mój szkic")
    page.get_by_role("button", name="Edit the prompt").click()
    page.reload()
    expect(page.locator("[data-paint] [data-chip=attached]")).to_have_text("@oddychanie.md")
    page.locator(".prompt-send").click()
    expect(field).to_have_value("Mój szkic")

    expect(page.locator("[data-job-message]")).to_have_text("Waiting for the model...")
    page.clock.fast_forward(20_000)
    page.locator("[data-silence] button").click()
    expect(finished_cell(page)).to_contain_text("Limited to chapter 2")
    expect(finished_cell(page)).to_contain_text("Source-only mode")
