from django.db import models


class Document(models.Model):
    """The searchable form of one version of a resource."""

    uri = models.CharField(max_length=300, unique=True)
    version = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.uri
