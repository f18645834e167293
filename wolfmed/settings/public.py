"""How the site is reached from outside, who may join it, and how it sends e-mail."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from wolfmed.settings.deployment import DATA_DIR, SECRET_KEY
from wolfmed.settings.environment import address, env, positive_int, required, switch

_MIN_KEY = 50

WOLFMED_URL = address("WOLFMED_URL").removesuffix("/")
_url = urlsplit(WOLFMED_URL)
if _url.path or _url.query:
    raise ImproperlyConfigured("WOLFMED_URL must have no path: Wolfmed needs a host of its own.")

ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=[]) or ["localhost", "127.0.0.1", "[::1]"]
if "*" in ALLOWED_HOSTS:
    raise ImproperlyConfigured("ALLOWED_HOSTS must name hosts: with *, any site may open a socket.")
if _url.hostname:
    ALLOWED_HOSTS.append(_url.hostname)
    CSRF_TRUSTED_ORIGINS = [WOLFMED_URL]

if _url.scheme == "https":
    if len(SECRET_KEY) < _MIN_KEY:
        raise ImproperlyConfigured(f"SECRET_KEY must have at least {_MIN_KEY} characters.")
    # Wolfmed itself speaks plain HTTP, so a proxy stands in front of it.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    ALLAUTH_TRUSTED_PROXY_COUNT = positive_int("WOLFMED_PROXY_COUNT", 1)
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

WOLFMED_SIGNUP = switch("WOLFMED_SIGNUP", default=True)

ACCOUNT_ADAPTER = "wolfmed.accounts.adapter.AccountAdapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Wolfmed] "
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True

EMAIL_URL = address("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"))
if EMAIL_URL:
    vars().update(env.email_url_config(EMAIL_URL))
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = required("WOLFMED_EMAIL_FROM", because_of="EMAIL_URL")
    ACCOUNT_EMAIL_VERIFICATION = "mandatory"
else:
    # Not the console: these messages hold links that open an account.
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = DATA_DIR / "mail"
    ACCOUNT_EMAIL_VERIFICATION = "none"
