/// The catalogue, in the precision that makes counts exact. Only bounds.cpp compiles that precision.
#pragma once

#include <kernbound/catalogue/bounds.hpp>
#include <kernbound/questions/comparison.hpp>

namespace calculator {

/// The first is the default.
const std::vector<kernbound::bound_entry>& bounds();

kernbound::comparison exact_comparison(const kernbound::problem& problem, const kernbound::any_query& query);

} // namespace calculator
