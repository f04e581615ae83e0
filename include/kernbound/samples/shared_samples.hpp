/// Checks that no sample is counted twice, within a set or between sets. Labels play no part, and rows are
/// compared up to rounding. See docs/files.md#checks.
#pragma once

#include <kernbound/samples/independence.hpp>
#include <kernbound/samples/twins.hpp>

#include <numeric>

namespace kernbound {

/// Different samples often have equal scores, so an overlap of scores says less than one of points.
/// Items are anything that can be hashed, such as texts: each row is one whole number, the same for equal
/// items.
enum class sample_kind { points, scores, items };

namespace detail {

/// Below this many rows, neither repeats nor an overlap are beyond chance.
inline constexpr std::size_t telling_rows = 20;
inline constexpr const char* must_not_share = ", but tasks and test sets must not share samples. The same "
                                              "inputs under other labels are not independent either";

/// Each value is first put through `rounded`.
std::vector<std::size_t> row_hashes(const point_rows& rows, const auto& rounded) {
    std::vector<feature> kept;
    std::vector<std::size_t> hashes;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (row % block_size == 0) {
            allow_interruption();
        }
        kept.clear();
        for (const feature& each : rows[row]) {
            if (const double value = rounded(each.value); value != 0) {
                kept.push_back({each.index, value});
            }
        }
        hashes.push_back(std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(kept.data()), sizeof(feature) * kept.size()}));
    }
    return hashes;
}

class sample_check {
public:
    sample_check(const point_sets& sets, sample_kind kind)
        : sets_(sets), kind_(kind), twins_(find_twins(sets, kind == sample_kind::items)) {}

    remarks run() && {
        std::map<std::size_t, std::size_t> by_content; // each set's number, from 1
        for (std::size_t index = 0; index < sets_.size(); ++index) {
            const std::vector<std::size_t> hashes = row_hashes(set(index), std::identity());
            std::size_t& first = by_content[std::reduce(hashes.begin(), hashes.end())];
            if (first > 0) {
                refuse_copy(first - 1, index);
            }
            first = index + 1;
            check_repeats(index);
            check_overlap(index);
        }
        return std::move(said_);
    }

private:
    [[nodiscard]] const point_rows& set(std::size_t index) const { return sets_[index]; }

    [[noreturn]] void refuse_copy(std::size_t earlier, std::size_t later) const {
        const std::string& name = set(later).name();
        const bool twice = set(earlier).name() == name;
        refuse("shared-samples", {name, twice ? ": is given twice" : ": has the same samples as ",
                                  twice ? "" : set(earlier).name(), must_not_share});
    }

    void check_repeats(std::size_t index) {
        const std::vector<row_twin>& rows = twins_[index].rows;
        const std::size_t distinct = std::ranges::count(rows, false, &row_twin::repeated);
        // Points with more features have neighbours, by which warn_of_derived_samples() tells copies from a
        // grid.
        const bool is_number = set(index).largest_index() <= (set(index).has_index_zero() ? 0U : 1U);
        const bool many = kind_ == sample_kind::items
                              ? distinct >= telling_rows && 12 * (rows.size() - distinct) >= rows.size() + 100
                              : is_number && 2 * distinct <= rows.size() &&
                                    possible_scores(index) > 2 * static_cast<double>(distinct);
        if (rows.size() >= telling_rows && many) {
            warn_of(dependence::copied,
                    joined({set(index).name(), " has ", count(rows.size()), " samples, but only ",
                            count(distinct), " different ones, as after oversampling"}),
                    said_);
        }
    }

    /// How many scores the set's digits can tell apart. Where that is few, rounding alone explains repeats.
    [[nodiscard]] double possible_scores(std::size_t index) const {
        double largest = 0;
        bool whole = true;
        for (std::size_t at = 0; at < set(index).values(); ++at) {
            const double score = set(index).value(at);
            largest = std::max(largest, std::abs(score));
            whole = whole && score == std::round(score);
        }
        const printed_precision& precision = twins_[index].precision;
        return 2 * std::min(largest * power_of_ten(whole ? 0 : std::min(precision.decimals, most_digits)),
                            power_of_ten(precision.digits));
    }

    /// The rows of a set that are in earlier ones.
    struct overlap {
        std::size_t later;
        std::size_t rows = 0;
        std::size_t earlier = 0;  ///< the set that has the most of them
        std::size_t distinct = 0; ///< how many different ones that has
    };

    [[nodiscard]] overlap overlap_of(std::size_t later) const {
        overlap found{later};
        std::map<std::size_t, std::size_t> distinct_in;
        for (const row_twin& row : twins_[later].rows) {
            if (row.first_set < later) {
                ++found.rows;
                distinct_in[row.first_set] += row.repeated ? 0 : 1;
            }
        }
        if (found.rows > 0) {
            std::tie(found.earlier, found.distinct) =
                *std::ranges::max_element(distinct_in, {}, [](const auto& each) { return each.second; });
        }
        return found;
    }

    [[nodiscard]] std::string describe(const overlap& shared) const {
        const std::vector<row_twin>& rows = twins_[shared.later].rows;
        const auto first = std::ranges::find(rows, shared.earlier, &row_twin::first_set);
        return joined({shared.rows, " of the ", rows.size(), " samples of ", set(shared.later).name(),
                       " are also in an earlier set. For one, its sample ", first - rows.begin() + 1,
                       " (counting from 1) is in ", set(shared.earlier).name()});
    }

    /// Many finely printed rows can be near one coarse row.
    [[nodiscard]] double matches(const overlap& shared) const {
        return static_cast<double>(std::min(shared.distinct, set(shared.earlier).size()));
    }

    bool is_mostly_shared(const overlap& shared) {
        return kind_ != sample_kind::scores && shared.distinct >= telling_rows &&
               2 * shared.distinct > std::min(set(shared.earlier).size(), set(shared.later).size()) &&
               matches(shared) > 10 * overlap_by_chance(shared.earlier, shared.later, /*unseen=*/1);
    }

    bool is_beyond_chance(const overlap& shared) {
        const auto pairs = static_cast<double>(set(shared.earlier).size() * set(shared.later).size());
        const reals agreeing = agreements(shared.earlier);
        const double expected = kind_ == sample_kind::scores
                                    ? overlap_by_chance(shared.earlier, shared.later, /*unseen=*/1)
                                    : max(overlap_by_chance(shared.earlier, shared.later, /*unseen=*/0),
                                          pairs * chance_that_rows_agree(agreeing, 0));
        // Coarse features go together, so that a large study has a stray pair that neither estimate expects.
        const bool is_stray = shared.rows <= 2 && few_are_shared_ && are_coarse(agreeing);
        // Five standard deviations, above twice an estimate that is itself rough.
        return !is_stray && matches(shared) > 2 * expected + 5 * std::sqrt(expected);
    }

    void check_overlap(std::size_t later) {
        const overlap shared = overlap_of(later);
        if (shared.rows == 0) {
            return;
        }
        if (shared.rows == set(later).size() && is_rounded_copy(shared.earlier, later)) {
            refuse_copy(shared.earlier, later);
        }
        if (is_mostly_shared(shared)) {
            refuse("shared-samples", {describe(shared), must_not_share});
        }
        if (is_beyond_chance(shared)) {
            warn_of(dependence::shared, describe(shared), said_);
        }
    }

    /// Features often agree, and are not so many that whole rows never could.
    static bool are_coarse(const reals& agreeing) {
        return 100 * std::reduce(agreeing.begin(), agreeing.end()) > static_cast<double>(agreeing.size()) &&
               chance_that_rows_agree(agreeing, 1e-3) > 1e-15;
    }

    /// If features are independent, and each agrees in at least `least_share` of the pairs.
    static double chance_that_rows_agree(const reals& agreeing, double least_share) {
        double chance = 1;
        for (const double share : agreeing) {
            chance *= max(share, least_share);
        }
        return chance;
    }

    /// Whether at most one in 100 of all the rows is in an earlier set.
    [[nodiscard]] bool few_are_shared() const {
        std::size_t rows = 0;
        std::size_t shared = 0;
        for (std::size_t index = 0; index < twins_.size(); ++index) {
            rows += twins_[index].rows.size();
            shared += std::ranges::count_if(twins_[index].rows,
                                            [&](const row_twin& row) { return row.first_set < index; });
        }
        return 100 * shared <= rows;
    }

    /// Rounding keeps single numbers in order, and usually longer rows too.
    [[nodiscard]] bool is_rounded_copy(std::size_t a, std::size_t b) const {
        if (set(a).size() != set(b).size() || set(a).size() < telling_rows / 4) {
            return false;
        }
        const auto leading = [&](std::size_t index) {
            reals values;
            for (std::size_t row = 0; row < set(index).size(); ++row) {
                values.push_back(set(index)[row].empty() ? 0 : set(index)[row][0].value);
            }
            std::ranges::sort(values);
            return values;
        };
        const std::vector<double> one = leading(a);
        const std::vector<double> other = leading(b);
        const auto same = [&](double x, double y) {
            return alike(twins_[a].precision, twins_[b].precision, x, y);
        };
        // Leading values that are mostly alike already, as those of discrete data are, prove nothing.
        std::size_t levels = 1;
        for (std::size_t at = 1, last = 0; at < one.size(); ++at) {
            last = same(one[last], one[at]) ? last : at;
            levels += last == at ? 1 : 0;
        }
        return levels >= telling_rows / 4 && std::equal(one.begin(), one.end(), other.begin(), same);
    }

    /// The rows that two independent sets would share: the rate at which pairs within a set coincide at the
    /// same tolerance, times the pairs between the sets. `unseen` more are counted, as none seen is not none
    /// possible.
    double overlap_by_chance(std::size_t a, std::size_t b, double unseen) {
        const auto m = static_cast<double>(set(a).size());
        const auto t = static_cast<double>(set(b).size());
        return (coincidences(a, twins_[b].precision) + coincidences(b, twins_[a].precision) + unseen) * m *
               t / ((m * m + t * t) / 2);
    }

    /// How often each feature agrees between two rows of the set.
    [[nodiscard]] reals agreements(std::size_t a) const {
        const std::size_t size = set(a).size();
        const std::size_t pairs = std::min<std::size_t>(size, 512);
        std::map<std::size_t, std::size_t> differing;
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            const std::size_t first = pair * size / pairs;
            const feature_row one = set(a)[first];
            const feature_row other =
                set(a)[(first + 1 + pair * pair * 7919 % std::max<std::size_t>(size - 1, 1)) % size];
            for (std::size_t i = 0, j = 0; i < one.size() || j < other.size();) {
                const bool in_one = j == other.size() || (i < one.size() && one[i].index <= other[j].index);
                const bool in_other = i == one.size() || (j < other.size() && other[j].index <= one[i].index);
                const std::size_t index = in_one ? one[i].index : other[j].index;
                differing[index] +=
                    (in_one ? one[i++].value : 0) != (in_other ? other[j++].value : 0) ? 1 : 0;
            }
        }
        reals shares;
        for (const auto& [index, times] : differing) {
            shares.push_back(size > 1 ? 1 - static_cast<double>(times) / static_cast<double>(pairs) : 0);
        }
        return shares;
    }

    double coincidences(std::size_t index, const printed_precision& other) {
        std::size_t& distinct = distinct_rows_[{index, other}];
        if (distinct == 0) {
            std::vector<std::size_t> hashes = row_hashes(set(index), [&](double value) {
                const double cell = 2 * reach(twins_[index].precision, other, value);
                return cell > 0 ? std::round(value / cell) * cell : value;
            });
            std::ranges::sort(hashes);
            distinct = std::unique(hashes.begin(), hashes.end()) - hashes.begin();
        }
        return static_cast<double>(set(index).size() - distinct);
    }

    const point_sets& sets_;
    sample_kind kind_;
    std::vector<set_twins> twins_;
    bool few_are_shared_ = few_are_shared();
    /// By the set and the other precision.
    std::map<std::pair<std::size_t, printed_precision>, std::size_t> distinct_rows_;
    remarks said_;
};

} // namespace detail

} // namespace kernbound
