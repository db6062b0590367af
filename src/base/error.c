#include "base/error.h"

G_DEFINE_QUARK(reins - error, reins_error)
