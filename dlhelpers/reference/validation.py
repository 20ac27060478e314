from .requirements import require_gradients, require_paired_columns

gradients, paired_columns = require_gradients, require_paired_columns
