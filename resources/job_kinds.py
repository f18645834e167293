from progress.kinds import register
from resources.materials.import_job import IMPORT

register(IMPORT)
