// The promises of Part I, in a translation unit of their own so that they compile beside the rest.
#include "05_multi_bomb_loop/cases.hpp"
