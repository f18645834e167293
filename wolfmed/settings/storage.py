"""Where uploads and page images are kept: the data folder, or an S3-compatible bucket."""

from importlib.util import find_spec

from django.core.exceptions import ImproperlyConfigured

from wolfmed.settings.deployment import DATA_DIR
from wolfmed.settings.environment import address, required, text

MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

if _bucket := text("WOLFMED_S3_BUCKET"):
    if not find_spec("storages"):
        raise ImproperlyConfigured("WOLFMED_S3_BUCKET needs the s3 extra: install wolfmed[s3].")
    AWS_STORAGE_BUCKET_NAME = _bucket
    AWS_S3_ENDPOINT_URL = address("WOLFMED_S3_ENDPOINT_URL") or None
    AWS_S3_REGION_NAME = text("WOLFMED_S3_REGION") or None
    AWS_S3_ACCESS_KEY_ID = required("WOLFMED_S3_ACCESS_KEY", because_of="WOLFMED_S3_BUCKET")
    AWS_S3_SECRET_ACCESS_KEY = required("WOLFMED_S3_SECRET_KEY", because_of="WOLFMED_S3_BUCKET")
    AWS_S3_FILE_OVERWRITE = False
    # By default a file that is being read is held in memory, however large.
    AWS_S3_MAX_MEMORY_SIZE = 4 * 1024 * 1024
    STORAGES = {
        "default": {"BACKEND": "storages.backends.s3.S3Storage"},
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
