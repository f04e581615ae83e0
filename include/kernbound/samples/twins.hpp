/// Finds the rows of several sets that are one row but for rounding.
///
/// Hashing would miss a row whenever one of its values was rounded twice. So the more coarsely printed rows
/// are sorted, which makes them a tree with a level for each feature, and every other row walks down that
/// tree. A fine value is near one coarse value or two, so a walk seldom branches.
#pragma once

#include <kernbound/samples/printed_precision.hpp>

#include <functional>
#include <map>

namespace kernbound {

using sample_sets = std::vector<std::reference_wrapper<const point_rows>>;

namespace detail {

/// Below 0, 0 or above 0.
inline int row_order(const feature_row& a, const feature_row& b) {
    for (std::size_t at = 0; at < a.size() && at < b.size(); ++at) {
        if (const feature x = a[at], y = b[at]; x < y || y < x) {
            return x < y ? -1 : 1;
        }
    }
    return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

/// Equal rows, from sets that have one precision.
struct row_group {
    feature_row row;
    std::size_t first_set;      ///< that has this row
    std::size_t first_twin_set; ///< that has it up to rounding
};

class row_tree {
public:
    printed_precision precision;
    bool has_zeros = false;        ///< whether rows hold their zero values, as views do
    std::vector<row_group> groups; ///< sorted

    /// Visits each group that is `row`, which is in the precision `its`, up to rounding.
    template <class Visit>
    void for_each_twin(const feature_row& row, const printed_precision& its, Visit visit) {
        pending_.assign(1, {groups.data(), groups.data() + groups.size(), 0, 0});
        // Rows that differ only far down in their digits could otherwise take quadratic time.
        for (std::size_t budget = 4 * row.size() + 256; budget > 0 && !pending_.empty(); --budget) {
            const branch at = pending_.back();
            pending_.pop_back();
            if (at.matched < row.size()) {
                descend(at, row[at.matched], its);
            } else if (at.begin->row.size() == at.depth) {
                visit(*at.begin);
            }
        }
    }

private:
    /// Groups that agree in their first `depth` features, which stand for the first `matched` of the row's.
    struct branch {
        row_group* begin;
        row_group* end;
        std::size_t depth;
        std::size_t matched;
    };

    void descend(const branch& at, const feature& next, const printed_precision& its) {
        const auto first_past = [&](row_group* from, const feature& limit) {
            return std::partition_point(from, at.end, [&](const row_group& group) {
                return group.row.size() == at.depth || !(limit < group.row[at.depth]);
            });
        };
        if (!has_zeros && std::abs(next.value) < power_of_ten(-precision.decimals) &&
            alike(precision, its, 0, next.value)) {
            pending_.push_back({at.begin, at.end, at.depth, at.matched + 1}); // rounded to 0, and left out
        }
        const double width = reach(precision, its, next.value) + std::numeric_limits<double>::denorm_min();
        row_group* from = first_past(at.begin, {next.index, next.value - width});
        const feature last{next.index, next.value + width};
        for (int tried = 0; tried < 64 && from != at.end && !(last < from->row[at.depth]); ++tried) {
            row_group* to = first_past(from, from->row[at.depth]);
            if (alike(precision, its, from->row[at.depth].value, next.value)) {
                pending_.push_back({from, to, at.depth + 1, at.matched + 1});
            }
            from = to;
        }
    }

    std::vector<branch> pending_;
};

struct row_twin {
    std::size_t first_set; ///< that has the row, up to rounding; its own, if no earlier one has
    bool repeated;         ///< whether an equal row came before it in its own set
    std::size_t position;
};

struct set_twins {
    printed_precision precision;
    std::vector<row_twin> rows; ///< in no particular order
};

class twin_finder {
public:
    [[gnu::cold]] explicit twin_finder(const sample_sets& sets, bool is_exact) {
        std::map<printed_precision, std::vector<member>> by_precision;
        for (const point_rows& set : sets) {
            require_one_form(sets.front(), set);
            found_.push_back({is_exact ? printed_precision{most_digits, 400, false} : precision_of(set), {}});
            for (std::size_t row = 0; row < set.size(); ++row) {
                by_precision[found_.back().precision].push_back({set[row], found_.size() - 1, row});
            }
        }
        for (auto& [precision, members] : by_precision) {
            plant(precision, std::move(members));
            trees_.back().tree.has_zeros = sets.front().get().view() != nullptr;
        }
    }

    [[gnu::cold]] std::vector<set_twins> find() && {
        for (planted& coarse : trees_) {
            for (planted& fine : trees_) {
                link(coarse.tree, fine.tree);
            }
        }
        for (const planted& each : trees_) {
            for (const member& row : each.members) {
                found_[row.set].rows.push_back(
                    {each.tree.groups[row.group].first_twin_set, row.repeated, row.position});
            }
        }
        return std::move(found_);
    }

private:
    struct member {
        feature_row row;
        std::size_t set;
        std::size_t position;
        std::size_t group = 0;
        bool repeated = false;
    };

    struct planted {
        row_tree tree;
        std::vector<member> members;
    };

    /// Stable. The first features settle most comparisons, and are sorted apart so that they stay in the
    /// cache.
    static std::vector<member> sorted(const std::vector<member>& members) {
        std::vector<std::pair<feature, std::size_t>> order;
        order.reserve(members.size());
        for (const member& each : members) {
            order.emplace_back(each.row.empty() ? feature{0, -std::numeric_limits<double>::infinity()}
                                                : each.row[0],
                               order.size());
        }
        std::size_t compared = 0;
        std::sort(order.begin(), order.end(), [&](const auto& a, const auto& b) {
            if (++compared % 4096 == 0) {
                allow_interruption();
            }
            if (a.first < b.first || b.first < a.first) {
                return a.first < b.first;
            }
            const int by_row = row_order(members[a.second].row, members[b.second].row);
            return by_row != 0 ? by_row < 0 : a.second < b.second;
        });
        std::vector<member> result;
        result.reserve(members.size());
        for (const auto& [first, position] : order) {
            result.push_back(members[position]);
        }
        return result;
    }

    void plant(const printed_precision& precision, std::vector<member> members) {
        members = sorted(members);
        row_tree tree;
        tree.precision = precision;
        tree.groups.reserve(members.size());
        for (std::size_t index = 0; index < members.size(); ++index) {
            member& each = members[index];
            if (index == 0 || row_order(members[index - 1].row, each.row) != 0) {
                tree.groups.push_back({each.row, each.set, each.set});
            } else {
                each.repeated = members[index - 1].set == each.set;
            }
            each.group = tree.groups.size() - 1;
        }
        trees_.push_back({std::move(tree), std::move(members)});
    }

    static void link(row_tree& coarse, row_tree& fine) {
        const bool only_equals =
            &coarse == &fine && fine.precision.digits < (fine.precision.single ? 7 : most_digits);
        if (only_equals || fine.precision.coarser_than(coarse.precision)) {
            return;
        }
        for (row_group& one : fine.groups) {
            allow_interruption();
            coarse.for_each_twin(one.row, fine.precision, [&](row_group& other) {
                one.first_twin_set = std::min(one.first_twin_set, other.first_set);
                other.first_twin_set = std::min(other.first_twin_set, one.first_set);
            });
        }
    }

    std::vector<planted> trees_;
    std::vector<set_twins> found_;
};

inline std::vector<set_twins> find_twins(const sample_sets& sets, bool is_exact = false) {
    return twin_finder(sets, is_exact).find();
}

} // namespace detail
} // namespace kernbound
