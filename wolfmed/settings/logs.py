from wolfmed.settings.environment import choice

_level = choice("WOLFMED_LOG_LEVEL", ("debug", "info", "warning", "error"), "warning").upper()
# Below warnings, libraries log whole requests, with the keys and the text in them.
_library_level = "ERROR" if _level == "ERROR" else "WARNING"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "wolfmed.ops.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": _library_level},
    "loggers": {
        "django": {"level": _library_level},
        **{app: {"level": _level} for app in ("wolfmed", "progress", "resources", "tools", "rag")},
    },
}
