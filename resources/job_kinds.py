from progress.kinds import register
from resources.index.embedding import EMBED
from resources.library.materials.import_job import IMPORT
from resources.library.rereading.job import REREAD

register(IMPORT)
register(EMBED)
register(REREAD)
