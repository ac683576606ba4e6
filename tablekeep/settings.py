"""Django's settings. Importing them writes nothing; `docs/hosting.md` lists what an owner can set."""

from datetime import timedelta
from typing import Any

from csp.constants import NONE, SELF

from rules import limits
from tablekeep import environment, folders

DEBUG = False
SECRET_KEY = environment.secret_key()

_public = environment.public_address()
PUBLIC_URL = _public.origin
# A site at home is reached by whatever address the router gave it today.
ALLOWED_HOSTS = [_public.host or "*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _public.is_secure
if _public.is_secure:
    # Taken from any peer: one that lies about it only spares itself the redirect.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on subdomains and in browsers' preload lists, which would bind the owner's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
TRUSTED_PROXIES = environment.trusted_proxies()

_mail = environment.mail_server()
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.host, _mail.port, _mail.user, _mail.password
EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+starttls", _mail.scheme == "smtps"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text("TABLEKEEP_MAIL_FROM") or f"tablekeep@{_public.host}"

# Where a GM's webhook may lead. Any other address could reach into the network that this server is in.
WEBHOOK_ORIGINS = [
    *(f"https://{app}{host}" for app in ("", "ptb.", "canary.") for host in ("discord.com", "discordapp.com")),
    *environment.webhook_origins(),
]

OPEN_SIGN_UP = environment.is_on("TABLEKEEP_OPEN_SIGN_UP")
DATA_FOLDER = folders.DATA
# Set by `serve`: where phones can reach this server, if they can.
NETWORK_ADDRESS = environment.text("TABLEKEEP_NETWORK_ADDRESS")

# The characters app calls this with a new or renamed character. It cannot import the journal, which is above it.
ON_CHARACTER_NAMED = "journal.operations.renames.follow_character"
# And this with one that has gone to the bin, for the fight to follow.
ON_CHARACTER_BINNED = "play.fights.lineup.follow_bin"
# And this when a campaign has taken up another edition's book, for the shop and the stash to follow.
ON_BOOK_CHANGED = "loot.operations.book_change.follow_book"
# Whether the characters' pages lead to the stash and the shop.
HAS_USE_FOR_LOOT = "loot.access.has_use_for_loot"
# Saves the links of a chat line, which are the journal's.
SAVE_WRITTEN_TEXT = "journal.operations.links.save_written"
# Gives the region that every page's stream adds, with what waits for its reader.
BANNER_OF_CALLS = "desk.waiting.banner"

INSTALLED_APPS = [
    "tablekeep",
    "desk",
    "archive",
    "notifications",
    "encounters",
    "loot",
    "play",
    "journal",
    "characters",
    "campaigns",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "template_partials",
]

# The modules whose classes are the kinds of event. See `campaigns/events/payload.py`.
EVENT_MODULES = [
    "campaigns.events.types",
    "characters.events.edits",
    "characters.events.equipment",
    "characters.events.lifecycle",
    "characters.events.npcs",
    "journal.events",
    "journal.ties.events",
    "play.events.clocks",
    "play.events.fights",
    "play.events.magic",
    "play.events.prompts",
    "play.events.rolls",
    "encounters.events",
    "loot.events",
    "archive.events",
    "notifications.events",
]
# Each takes a player, and gives the condition for the events about its app's rows that they may read.
EVENT_SUBJECT_RULES = ["characters.access.readable_character_events", "journal.access.readable_page_events"]

MIDDLEWARE = [
    "tablekeep.server.health.answer_health_checks",
    "tablekeep.server.bodies.read_as_utf8",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.user_language",
    "tablekeep.error_pages.refuse_oversized_body",
    "accounts.middleware.SignInRequiredMiddleware",
    "campaigns.view_as.ViewAsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "tablekeep.urls"
CSRF_FAILURE_VIEW = "tablekeep.error_pages.stale_form"

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "campaigns.templatetags.fields",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "desk:home"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 180 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 3 * 24 * 60 * 60

AXES_FAILURE_LIMIT = limits.FAILED_SIGN_INS
AXES_COOLOFF_TIME = timedelta(minutes=limits.SIGN_IN_WAIT_MINUTES)
# By address alone, one forgetful player would lock out everyone at the table.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.throttle.attempted_name"
AXES_LOCKOUT_CALLABLE = "accounts.throttle.locked_out"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        # The icons are data: URLs in our own stylesheet.
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pl", "Polski"), ("pt-br", "Português (Brasil)")]
LOCALE_PATHS = [folders.RESOURCES / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = folders.DATA / "static"
STATICFILES_DIRS = [folders.RESOURCES / "static"]
STORAGES = {"staticfiles": {"BACKEND": "tablekeep.server.static_files.HashedStorage"}}


def _let_the_worker_open_any_page(headers: dict[str, str], path: str, url: str) -> None:
    if url.startswith(f"{STATIC_URL}scripts/offline/worker."):
        headers["Service-Worker-Allowed"] = "/"


WHITENOISE_ADD_HEADERS_FUNCTION = _let_the_worker_open_any_page

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "tablekeep.server.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "INFO"} for name in ("tablekeep", "archive", "accounts")},
        # A refused edit or a 404 is an ordinary answer.
        "django.request": {"level": "ERROR"},
        # Its lines hold the name that was typed, which is sometimes a password.
        "axes": {"level": "ERROR"},
    },
}
