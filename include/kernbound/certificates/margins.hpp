/// A released path, kept for the programs that include it.
#pragma once

#include <kernbound/bounds/problem.hpp>
#include <kernbound/models/margins.hpp>
