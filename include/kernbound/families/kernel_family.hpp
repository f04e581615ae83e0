/// const kb::kernel_family family = kb::sparse_combinations(5, 1000);
/// family.published_pseudodimension();   // 109, by Lemma 4
/// family.tightest_pseudodimension();    // 66, by Sauer's lemma
///
/// The set that the kernel is chosen from, as far as the bounds need to know it.
#pragma once

#include <kernbound/families/pseudodimension.hpp>

namespace kernbound {

namespace detail {

enum class family_kind {
    finite,
    pseudodimension,
    convex,
    linear,
    sparse,
    gaussian,
    gaussian_diagonal,
    gaussian_full,
    gaussian_rank
};

/// Convex combinations of at most `chosen` out of `dictionary` kernels.
struct combinations {
    count chosen;
    count dictionary;
};

inline count check_pseudodimension(double figure) {
    require(figure <= 1e15, "the pseudodimension", figure, "at most 1e15");
    return figure;
}

} // namespace detail

class kernel_family {
public:
    /// The functions below check what this takes on trust.
    kernel_family(detail::family_kind kind, count chosen, count size, count published, count tightest)
        : kind_(kind), chosen_(chosen), size_(size), published_(published), tightest_(tightest) {}

    [[nodiscard]] detail::family_kind kind() const { return kind_; }
    /// The last number in its name: of kernels, of features, or its pseudodimension.
    [[nodiscard]] count size() const { return size_; }
    /// The most kernels in a combination, or the rank. Where nothing limits that, it is size().
    [[nodiscard]] count chosen() const { return chosen_; }

    /// The figure that Pentina and Ben-David's theorems use.
    [[nodiscard]] count published_pseudodimension() const { return published_; }
    /// The least figure known, which the sharp bounds use.
    [[nodiscard]] count tightest_pseudodimension() const { return tightest_; }

    /// How many kernels it has, if it is a list.
    [[nodiscard]] std::optional<count> members() const {
        return kind_ == detail::family_kind::finite ? std::optional(size_) : std::nullopt;
    }

    [[nodiscard]] std::optional<detail::combinations> convex_hull() const {
        const bool is_hull = kind_ == detail::family_kind::convex || kind_ == detail::family_kind::sparse;
        return is_hull ? std::optional(detail::combinations{chosen_, size_}) : std::nullopt;
    }

    [[nodiscard]] bool is_listed_or_convex() const { return members() || convex_hull(); }
    [[nodiscard]] bool is_gaussian() const { return kind_ >= detail::family_kind::gaussian; }

    /// False if the two show that bounds for this family do not cover `other`. Which kernels a list, a
    /// dictionary or a pseudodimension stands for is taken on trust.
    [[nodiscard]] bool may_hold(const kernel_family& other) const {
        if (other.members()) {
            return !members() || size_ >= other.size_;
        }
        const bool alike = is_gaussian() == other.is_gaussian() && !members();
        return (alike || kind_ == detail::family_kind::pseudodimension) && tightest_ >= other.tightest_;
    }

    /// As parse_family() reads it, such as "sparse:5:1000".
    [[nodiscard]] std::string name() const {
        return members() == 1 ? "fixed" : with_numbers(words().name, false);
    }

    [[nodiscard]] std::string description() const {
        return members() == 1 ? "one fixed kernel" : with_numbers(words().description, !is_gaussian());
    }

private:
    /// With # for size(), and @ for chosen().
    struct wording {
        std::string_view name;
        std::string_view description;
    };

    [[nodiscard]] wording words() const {
        constexpr std::array<wording, 9> by_kind{
            {{"finite:#", "one of # kernels"},
             {"pdim:#", "any of pseudodimension #"},
             {"convex:#", "convex combinations of # kernels"},
             {"linear:#", "linear combinations of # kernels"},
             {"sparse:@:#", "convex combinations of at most @ out of # kernels"},
             {"gaussian", "Gaussian kernels of any bandwidth"},
             {"gaussian-diagonal:#", "Gaussian kernels on R^# with diagonal covariance"},
             {"gaussian-full:#", "Gaussian kernels on R^# with any covariance"},
             {"gaussian-rank:@:#", "Gaussian kernels on R^# with covariance of rank at most @"}}};
        return by_kind.at(static_cast<std::size_t>(kind_));
    }

    [[nodiscard]] std::string with_numbers(std::string_view pattern, bool thousands_marked) const {
        std::string text;
        for (const char letter : pattern) {
            if (letter == '#' || letter == '@') {
                const count number = letter == '#' ? size_ : chosen_;
                text += thousands_marked ? detail::grouped(number) : number.to_string();
            } else {
                text += letter;
            }
        }
        return text;
    }

    detail::family_kind kind_;
    count chosen_;
    count size_;
    count published_;
    count tightest_;
};

namespace detail {

/// A family of one number, whose published pseudodimension is the tightest.
inline kernel_family plain_family(family_kind kind, count size, double pseudodimension) {
    return {kind, size, size, check_pseudodimension(pseudodimension), pseudodimension};
}

} // namespace detail

/// p kernels: floor(log2 p), by counting.
inline kernel_family finite_kernels(detail::kernel_count kernels) {
    int halvings = 0;
    for (detail::wide rest = kernels.to_uint128(); rest > 1; rest /= 2) {
        ++halvings;
    }
    return detail::plain_family(detail::family_kind::finite, kernels, halvings);
}

inline kernel_family fixed_kernel() {
    return finite_kernels(1);
}

/// Any family, from a pseudodimension that you know. With 0 it is one kernel.
inline kernel_family with_pseudodimension(detail::count_for<"the pseudodimension", 0> d) {
    return d == 0 ? fixed_kernel()
                  : detail::plain_family(detail::family_kind::pseudodimension, d, d.to_double());
}

inline kernel_family linear_combinations(detail::kernel_count kernels) {
    return detail::plain_family(detail::family_kind::linear, kernels, kernels.to_double());
}

inline kernel_family convex_combinations(detail::kernel_count kernels) {
    return detail::plain_family(detail::family_kind::convex, kernels, kernels.to_double());
}

/// Convex combinations of at most `chosen` out of `kernels`.
inline kernel_family sparse_combinations(detail::count_for<"the number of kernels chosen"> chosen,
                                         detail::kernel_count kernels) {
    detail::check_at_most("the number of kernels chosen", chosen, kernels, "the number to choose from");
    const count published =
        detail::check_pseudodimension(std::floor(detail::sparse_pseudodimension(chosen, kernels).upper()));
    return {detail::family_kind::sparse, chosen, kernels, published,
            std::min(published, detail::sparse_union_pseudodimension(chosen, kernels))};
}

} // namespace kernbound
