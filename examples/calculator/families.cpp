/// --family.
#include "arguments.hpp"

#include <kernbound/families/gaussian.hpp>

namespace calculator {

kb::kernel_family parse_family(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    const auto is = [&](std::string_view name, std::size_t numbers) {
        return parts[0] == name && parts.size() == numbers + 1;
    };
    const auto number = [&](std::size_t index, unsigned least = 1) {
        return kb::count::parse(parts[index], {"a number in --family", least});
    };
    if (is("fixed", 0)) {
        return kb::fixed_kernel();
    }
    if (is("finite", 1)) {
        return kb::finite_kernels(number(1));
    }
    if (is("pdim", 1)) {
        return kb::with_pseudodimension(number(1, 0));
    }
    if (is("convex", 1)) {
        return kb::convex_combinations(number(1));
    }
    if (is("linear", 1)) {
        return kb::linear_combinations(number(1));
    }
    if (is("sparse", 2)) {
        return kb::sparse_combinations(number(1), number(2));
    }
    if (is("gaussian", 0)) {
        return kb::gaussian();
    }
    if (is("gaussian-diagonal", 1)) {
        return kb::gaussian_diagonal(number(1));
    }
    if (is("gaussian-full", 1)) {
        return kb::gaussian_full(number(1));
    }
    if (is("gaussian-rank", 2)) {
        return kb::gaussian_rank(number(1), number(2));
    }
    kb::detail::reject("--family", in_quotes(text), family_forms);
}

} // namespace calculator
