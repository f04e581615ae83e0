/// const kb::kernel_family family = kb::sparse_combinations(5, 1000);
/// family.published_pseudodimension();   // 109, by Lemma 4
/// family.tightest_pseudodimension();    // 66, by Sauer's lemma
///
/// The set that the kernel is chosen from, as far as the bounds need to know it.
#pragma once

#include <kernbound/families/pseudodimension.hpp>

#include <optional>
#include <string>

namespace kernbound {
namespace detail {

/// Convex combinations of at most `chosen` out of `dictionary` kernels.
struct combinations {
    count chosen;
    count dictionary;
};

/// What is known of a family.
struct family_facts {
    std::string (*describe)(count, count);
    count first = 0; ///< the arguments of `describe`
    count second = 0;
    count published = 0;
    count tightest = published;
    std::optional<count> members = {};            ///< how many kernels, if that is known
    std::optional<combinations> convex_hull = {}; ///< set if the family is such combinations
    bool structured = true;                       ///< whether more is known than its size or pseudodimension
};

inline constexpr count_role pseudodimension_role{"the pseudodimension", 0};
inline constexpr count_role chosen_role{"the number of kernels chosen", 1};
inline constexpr count_role dimension_role{"the dimension", 1};
inline constexpr count_role rank_role{"the rank", 1};

inline count check_pseudodimension(double figure) {
    require(figure <= 1e15, pseudodimension_role.name, figure, "at most 1e15");
    return figure;
}

inline void check_at_most(const count_role& role, count value, count limit, const std::string& limit_name) {
    if (value > limit) {
        reject(role.name, value.to_string(), "at most " + limit_name + ", " + limit.to_string());
    }
}

} // namespace detail

class kernel_family {
public:
    explicit kernel_family(const detail::family_facts& facts) : facts_(facts) {}

    /// The figure that Pentina and Ben-David's theorems use.
    [[nodiscard]] count published_pseudodimension() const { return facts_.published; }
    /// The least figure known, which the sharp bounds use.
    [[nodiscard]] count tightest_pseudodimension() const { return facts_.tightest; }
    [[nodiscard]] std::string description() const { return facts_.describe(facts_.first, facts_.second); }

    friend const detail::family_facts& facts_of(const kernel_family& family) { return family.facts_; }

private:
    detail::family_facts facts_;
};

/// p kernels: floor(log2 p), by counting.
inline kernel_family finite_kernels(detail::kernel_count kernels) {
    int halvings = 0;
    for (detail::wide rest = kernels.to_uint128(); rest > 1; rest /= 2) {
        ++halvings;
    }
    const auto describe = [](count p, count) {
        return p == 1 ? std::string("one fixed kernel") : "one of " + detail::grouped(p) + " kernels";
    };
    return kernel_family({.describe = describe,
                          .first = kernels,
                          .published = halvings,
                          .members = kernels,
                          .structured = false});
}

inline kernel_family fixed_kernel() {
    return finite_kernels(1);
}

/// Any family, from a pseudodimension that you know. With 0 it is one kernel.
inline kernel_family with_pseudodimension(detail::count_for<detail::pseudodimension_role> d) {
    if (d == 0) {
        return fixed_kernel();
    }
    const auto describe = [](count figure, count) {
        return "any of pseudodimension " + detail::grouped(figure);
    };
    return kernel_family({.describe = describe,
                          .first = d,
                          .published = detail::check_pseudodimension(d.to_double()),
                          .structured = false});
}

inline kernel_family linear_combinations(detail::kernel_count kernels) {
    const auto describe = [](count k, count) {
        return "linear combinations of " + detail::grouped(k) + " kernels";
    };
    return kernel_family({.describe = describe,
                          .first = kernels,
                          .published = detail::check_pseudodimension(kernels.to_double())});
}

inline kernel_family convex_combinations(detail::kernel_count kernels) {
    const auto describe = [](count k, count) {
        return "convex combinations of " + detail::grouped(k) + " kernels";
    };
    return kernel_family({.describe = describe,
                          .first = kernels,
                          .published = detail::check_pseudodimension(kernels.to_double()),
                          .convex_hull = detail::combinations{kernels, kernels}});
}

/// Convex combinations of at most `chosen` out of `kernels`.
inline kernel_family sparse_combinations(detail::count_for<detail::chosen_role> chosen,
                                         detail::kernel_count kernels) {
    detail::check_at_most(detail::chosen_role, chosen, kernels, "the number to choose from");
    const count published =
        detail::check_pseudodimension(std::floor(detail::sparse_pseudodimension(chosen, kernels).upper()));
    const auto describe = [](count k, count all) {
        return "convex combinations of at most " + detail::grouped(k) + " out of " + detail::grouped(all) +
               " kernels";
    };
    return kernel_family(
        {.describe = describe,
         .first = chosen,
         .second = kernels,
         .published = published,
         .tightest = std::min(published, detail::sparse_union_pseudodimension(chosen, kernels)),
         .convex_hull = detail::combinations{chosen, kernels}});
}

} // namespace kernbound
