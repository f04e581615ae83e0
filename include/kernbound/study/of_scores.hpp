/// std::cout << kb::study_of_scores({{kb::read_scores("train.csv")}}).certify();
///
/// A study from any framework's scores.
#pragma once

#include <kernbound/files/scores.hpp>
#include <kernbound/samples/shared_samples.hpp>
#include <kernbound/study/study.hpp>

namespace kernbound {

struct score_task {
    labelled_scores train;
    std::optional<labelled_scores> test = {}; ///< only the signs of its scores matter
    std::optional<score_scale> scale = {};    ///< if the scores are raw decision values
};

namespace detail {

inline Eigen::Map<const Eigen::VectorXd> column(const std::vector<double>& values) {
    return {values.data(), std::ssize(values)};
}

inline margins score_margins(const labelled_scores& train, const std::optional<score_scale>& scale) {
    for (std::size_t row = 0; row < train.lines.size() && !scale; ++row) {
        if (std::abs(train.scores[row]) > largest_normalised_score) {
            place{train.name, train.lines[row]}.reject(
                "the score is '" + to_text(train.scores[row]) +
                "', but a normalised one is from -1 to 1. For raw decision values, give --weight-norm, "
                "--bias and --kernel-bound");
        }
    }
    try {
        return scale ? margins_from_decision_values(column(train.scores), column(train.labels), *scale)
                     : margins_from_scores(column(train.scores), column(train.labels));
    } catch (const std::domain_error& error) {
        reject_file(train.name, error.what());
    }
}

/// Nothing if the scores cannot be normalised as the training scores are, which a test set's need not be.
inline std::optional<margins> test_margins(const labelled_scores& test,
                                           const std::optional<score_scale>& scale) {
    try {
        const margins found = score_margins(test, scale);
        return data_of(found).source == margin_source::predictions ? std::nullopt : std::optional(found);
    } catch (const std::domain_error&) {
        return std::nullopt;
    }
}

/// Training scores are normalised and test scores may be raw, so a copy need not have the same scale.
inline bool is_rescaled_copy(const labelled_scores& a, const labelled_scores& b) {
    const auto shape = [](const labelled_scores& table) {
        Eigen::ArrayXd sorted = column(table.scores) / column(table.scores).cwiseAbs().maxCoeff();
        std::sort(sorted.begin(), sorted.end());
        return sorted;
    };
    if (a.scores.size() != b.scores.size() ||
        std::set(a.scores.begin(), a.scores.end()).size() < telling_rows || column(b.scores).isZero(0)) {
        return false;
    }
    // Independent samples of one law differ by about 1/sqrt(size).
    return (shape(a) - shape(b)).abs().maxCoeff() < 0.01 / std::sqrt(static_cast<double>(a.scores.size()));
}

/// Scores from 0 to 1 that part the classes better at a half than at 0.
inline bool like_probabilities(const labelled_scores& table) {
    const auto scores = column(table.scores);
    const auto labels = column(table.labels);
    return (scores.array() >= 0 && scores.array() <= 1).all() && (scores.array() > 0.5).any() &&
           count_score_errors(scores.array() - 0.5, labels).errors <
               count_score_errors(scores, labels).errors;
}

} // namespace detail

inline study study_of_scores(const std::vector<score_task>& tasks) {
    study made;
    std::vector<point_rows> sets;
    const auto take = [&](const labelled_scores& table) {
        made.remarks.add(table.remarks);
        if (detail::like_probabilities(table)) {
            made.remarks.warnings.push_back(
                "the scores of " + table.name +
                " look like probabilities, but a score is cut at 0, and not at 0.5. "
                "Give decision values. For a test set it is enough to subtract 0.5.");
        }
        sets.emplace_back(table.name, detail::column(table.scores));
    };
    for (const score_task& each : tasks) {
        made.tasks.push_back(
            {.train = detail::score_margins(each.train, each.scale), .name = each.train.name});
        take(each.train);
        if (const Eigen::ArrayXd sizes = detail::column(each.train.scores).cwiseAbs();
            sizes.size() > 4 && (sizes == sizes(0)).all() && sizes(0) != 1) {
            made.remarks.warnings.push_back("the scores of " + each.train.name +
                                            " are all of one size. If they are hard predictions that were "
                                            "shifted or scaled, the rows from training data are false.");
        }
        if (each.test) {
            made.tasks.back().test =
                count_score_errors(detail::column(each.test->scores), detail::column(each.test->labels));
            made.tasks.back().test_margins = detail::test_margins(*each.test, each.scale);
            take(*each.test);
            if (detail::is_rescaled_copy(each.train, *each.test)) {
                detail::reject_file(each.test->name, "has the same samples as " + each.train.name +
                                                         ", or a multiple of their scores" +
                                                         detail::must_not_share);
            }
        }
    }
    made.remarks.add({.warnings = check_samples({sets.begin(), sets.end()}, sample_kind::scores)});
    return made;
}

} // namespace kernbound
