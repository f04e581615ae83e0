/// A released path, kept for the programs that include it.
#pragma once

#include <kernbound/models/kernel.hpp>
