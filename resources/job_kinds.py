from progress.kinds import register
from resources.index.embedding import EMBED
from resources.library.materials.import_job import IMPORT

register(IMPORT)
register(EMBED)
