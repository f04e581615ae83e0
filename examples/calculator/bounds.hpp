/// The bounds by name, in the precision that makes counts exact. Only bounds.cpp compiles that precision.
#pragma once

#include "arguments.hpp"

#include <kernbound/questions/comparison.hpp>
#include <kernbound/solver.hpp>

namespace calculator {

inline constexpr const char* default_bound = "multitask";

/// The bound or floor `name`, which is among those of --bound.
kb::solver solver_for(arguments given, const std::string& name);

kb::comparison exact_comparison(const kb::problem& problem, const kb::any_query& query);

} // namespace calculator
