from django.db import models

from resources.models.library import Material


class Asset(models.Model):
    """A picture from a material: a figure, or a scanned line.

    Most are a few kilobytes, so they are rows, which are backed up and deleted with the material.
    """

    material = models.ForeignKey(Material, models.CASCADE, related_name="assets", db_index=False)
    # The name by which blocks and runs refer to it.
    key = models.CharField(max_length=64)
    is_line = models.BooleanField(default=False)
    content_type = models.CharField(max_length=40)
    size = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["material", "key"], name="one_asset_a_key")]
        indexes = [models.Index(fields=["material", "is_line"])]

    def __str__(self) -> str:
        return self.key
