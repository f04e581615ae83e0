/// Every bound that needs no data, and every question. For trained models, see certificates.hpp.
#pragma once

#include <kernbound/bounds/corollaries.hpp>
#include <kernbound/bounds/sharp_unequal.hpp>
#include <kernbound/compare.hpp>
#include <kernbound/covering/distance_samples.hpp>
#include <kernbound/families/gaussian.hpp>
#include <kernbound/solve.hpp>
#include <kernbound/solve_floor.hpp>
#include <kernbound/sweep.hpp>
