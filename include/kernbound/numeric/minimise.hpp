/// Minimisation over a bound's free parameter. Any value of one is valid, so this needs no rigour.
#pragma once

#include <boost/math/tools/minima.hpp>

namespace kernbound::detail {

/// Where a function with one dip is least on [from, to], to about `bits` bits.
double minimiser(const auto& function, double from, double to, int bits = 26) {
    return boost::math::tools::brent_find_minima(function, from, to, bits).first;
}

} // namespace kernbound::detail
