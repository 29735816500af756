#include "app/settings/rp-language.h"
