"""Imports and runs wait in separate queues."""

from tests.e2e.faults.held import HeldScan


def test_a_question_is_answered_while_every_import_slot_is_taken(site, ala):
    scans = [HeldScan(site), HeldScan(site)]
    upload = ala.upload("wyklad.txt", b"Serce ma cztery jamy.")

    assert ala.ask("Explain the cardiac cycle").done()["citations"]
    assert site.jobs()[upload.json()["job_id"]].attempts == 0

    site.held.release()
    assert ala.imported(upload)["status"] == "ready"
    for scan in scans:
        scan.assert_read_whole()
