import secrets

from tests.support.deployment import full_only, refusing_port, wolfmed

PUBLIC = {"WOLFMED_URL": "https://wolfmed.example.org", "SECRET_KEY": secrets.token_urlsafe(50)}


def test_start_up_stops_with_one_line():
    result = wolfmed("serve", "--port=0", WOLFMED_MAX_FILE_MB="many")
    assert result.returncode == 1
    assert result.stderr == "WOLFMED_MAX_FILE_MB must be a whole number above zero, not 'many'.\n"


@full_only
def test_a_database_that_does_not_answer_is_named():
    with refusing_port() as port:
        result = wolfmed("start", DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{port}/wolfmed")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


@full_only
def test_the_deployment_check_is_clean():
    result = wolfmed("check", "--deploy", "--fail-level=WARNING", **PUBLIC)
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr
