// What the cases and exercises of this and later steps are built from.
#pragma once

#include "parcel.hpp"
