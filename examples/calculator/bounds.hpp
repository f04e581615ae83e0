/// The bounds by name, in the precision that makes counts exact. Only bounds.cpp compiles that precision.
#pragma once

#include "arguments.hpp"

#include <kernbound/questions/comparison.hpp>
#include <kernbound/solver.hpp>

namespace calculator {

/// The bound or floor that --bound names.
kb::solver solver_for(arguments given);

kb::comparison exact_comparison(const kb::problem& problem, const kb::any_query& query);

} // namespace calculator
