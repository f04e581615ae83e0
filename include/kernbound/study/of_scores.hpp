/// std::cout << kb::evidence_of_scores({{.train = kb::read_scores("a.csv"), .normalised = true}}).certify();
///
/// Evidence from any framework's scores.
#pragma once

#include <kernbound/files/scores.hpp>
#include <kernbound/samples/check_samples.hpp>
#include <kernbound/study/checked_evidence.hpp>

namespace kernbound {

struct score_task {
    labelled_scores train;
    std::optional<labelled_scores> test = {}; ///< only the signs of its scores matter
    std::optional<score_scale> scale = {};    ///< if the scores are raw decision values
    bool normalised = false; ///< or else: each is f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)) already
};

namespace detail {

/// Raw values that lie within -1 and 1 look like normalised ones, so the user has to say which they are.
inline void require_scale(const score_task& task) {
    if (task.normalised == task.scale.has_value()) {
        refuse(task.normalised ? "inputs-conflict" : "missing-input",
               {"for raw decision values f(x), give ", input_name{"weight_norm"}, ", ", input_name{"bias"},
                " and ", input_name{"kernel_bound"},
                ". Or, if each score is f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + 1)), give ",
                input_name{"normalised", "True"}});
    }
}

/// Such scores are a classifier's answers, shifted or scaled.
inline bool of_one_size(const reals& scores) {
    return scores.size() > 4 && scores[0] != 0 &&
           std::ranges::all_of(scores, [&](double score) { return std::abs(score) == std::abs(scores[0]); });
}

inline margins score_margins(const labelled_scores& train, const std::optional<score_scale>& scale) {
    for (std::size_t row = 0; row < train.lines.size() && !scale; ++row) {
        if (std::abs(train.scores[row]) > largest_normalised_score) {
            place{train.name, train.lines[row]}.refuse(
                "raw-scores",
                {"the score is '", train.scores[row],
                 "', but a normalised one is from -1 to 1. For raw decision values, give ",
                 input_name{"weight_norm"}, ", ", input_name{"bias"}, " and ", input_name{"kernel_bound"}});
        }
    }
    try {
        margin_data found = data_of(
            scale ? margins_from_decision_values(to_eigen(train.scores), to_eigen(train.labels), *scale)
                  : margins_from_scores(to_eigen(train.scores), to_eigen(train.labels)));
        found.source = of_one_size(train.scores) ? margin_source::predictions : found.source;
        return margins(std::move(found));
    } catch (const bad_input& error) {
        refuse_in(train.name + ": ", error);
    }
}

/// Whether no model of that scale could give these scores.
inline bool exceeds(const labelled_scores& test, const score_scale& scale) {
    const double largest =
        std::hypot(double{scale.weight_norm}, double{scale.bias}) * std::sqrt(scale.kernel_bound + 1);
    return to_eigen(test.scores).cwiseAbs().maxCoeff() > largest_normalised_score * largest;
}

/// Nothing unless they are on the training scores' scale, which a test set's need not be.
inline std::optional<margins> test_margins(const score_task& task) {
    const Eigen::VectorXd sizes = to_eigen(task.test->scores).cwiseAbs();
    if ((!task.scale && sizes.maxCoeff() > largest_normalised_score) ||
        sizes.mean() > 1.5 * to_eigen(task.train.scores).cwiseAbs().mean()) {
        return std::nullopt;
    }
    const margins found = score_margins(*task.test, task.scale);
    return data_of(found).source == margin_source::predictions ? std::nullopt : std::optional(found);
}

/// Training scores are normalised and test scores may be raw, so a copy need not have the same scale.
inline bool is_rescaled_copy(const labelled_scores& a, const labelled_scores& b) {
    const auto shape = [](reals scores) {
        std::ranges::sort(scores);
        const double size = max(-scores.front(), scores.back());
        std::ranges::transform(scores, scores.begin(), [&](double score) { return score / size; });
        return scores;
    };
    if (a.scores.size() != b.scores.size()) {
        return false;
    }
    reals one = shape(a.scores);
    const reals other = shape(b.scores);
    // Independent samples of one law differ by about 1/sqrt(size).
    const auto near = [&](double x, double y) {
        return std::abs(x - y) < 0.01 / std::sqrt(static_cast<double>(one.size()));
    };
    return std::equal(one.begin(), one.end(), other.begin(), near) &&
           std::cmp_greater_equal(std::unique(one.begin(), one.end()) - one.begin(), telling_rows);
}

/// Only the sign of a score counts, and 0 is wrong.
inline outcomes outcomes_of(const labelled_scores& table) {
    check_labels(to_eigen(table.labels), std::ssize(table.scores));
    require_finite(to_eigen(table.scores).allFinite(), "a score");
    std::vector<int> predicted;
    for (const double score : table.scores) {
        predicted.push_back(score > 0 ? 1 : score < 0 ? -1 : 0);
    }
    return count_outcomes(predicted, std::vector<int>(table.labels.begin(), table.labels.end()));
}

/// Scores from 0 to 1 that part the classes better at a half than at 0.
inline void check_not_probabilities(const labelled_scores& table, remarks& said) {
    const auto [least, most] = std::ranges::minmax(table.scores);
    const auto errors_at = [&](double cut) {
        return count_score_errors(to_eigen(table.scores).array() - cut, to_eigen(table.labels)).errors;
    };
    if (least >= 0 && most <= 1 && most > 0.5 && errors_at(0.5) < errors_at(0)) {
        said.warn("probabilities",
                  {"the scores of ", table.name,
                   " look like probabilities, but a score is cut at 0, and not at 0.5, so no risk is given. "
                   "Give decision values. For a test set it is enough to subtract 0.5."});
    }
}

inline evidence evidence_of(const score_task& task) {
    require_scale(task);
    evidence made{.name = task.train.name};
    const margins train = score_margins(task.train, task.scale);
    made.train = performance(outcomes_of(task.train), train);
    if (!task.test) {
        return made;
    }
    made.test = outcomes_of(*task.test);
    if (is_rescaled_copy(task.train, *task.test)) {
        refuse("shared-samples", {task.test->name, ": has the same samples as ", task.train.name,
                                  ", or a multiple of their scores", must_not_share});
    }
    if (task.scale && exceeds(*task.test, *task.scale)) {
        made.train->margins.reset();
        made.why_no_margins = "withdrawn: a test score is larger than the stated scale allows";
    } else {
        made.test->margins = test_margins(task);
    }
    return made;
}

} // namespace detail

inline checked_evidence evidence_of_scores(const std::vector<score_task>& tasks) {
    checked_evidence made;
    std::vector<point_rows> sets;
    const auto take = [&](const labelled_scores& table) {
        made.remarks.add(table.remarks);
        detail::check_not_probabilities(table, made.remarks);
        sets.emplace_back(table.name, detail::to_eigen(table.scores));
    };
    for (const score_task& each : tasks) {
        made.tasks.push_back(detail::evidence_of(each));
        take(each.train);
        if (each.test) {
            take(*each.test);
        }
    }
    made.remarks.add(check_samples({sets.begin(), sets.end()}, sample_kind::scores));
    return made;
}

} // namespace kernbound
