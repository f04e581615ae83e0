/// std::cout << kb::study_of_scores({{kb::read_scores("train.csv")}}).certify();
///
/// Evidence from any framework's scores.
#pragma once

#include <kernbound/files/scores.hpp>
#include <kernbound/samples/shared_samples.hpp>
#include <kernbound/study/checked_evidence.hpp>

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
                {"the score is '", train.scores[row],
                 "', but a normalised one is from -1 to 1. For raw decision values, give ",
                 input_name{"weight_norm"}, ", ", input_name{"bias"}, " and ", input_name{"kernel_bound"}});
        }
    }
    try {
        return scale ? margins_from_decision_values(column(train.scores), column(train.labels), *scale)
                     : margins_from_scores(column(train.scores), column(train.labels));
    } catch (const bad_input& error) {
        refuse_in(train.name + ": ", error);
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
    const auto shape = [](const reals& scores) {
        const double size = max(-scores.front(), scores.back());
        return mapped(scores, [&](double score) { return score / size; });
    };
    if (a.scores.size() != b.scores.size()) {
        return false;
    }
    reals one = shape(sorted(a.scores));
    const reals other = shape(sorted(b.scores));
    // Independent samples of one law differ by about 1/sqrt(size).
    const auto near = [&](double x, double y) {
        return std::abs(x - y) < 0.01 / std::sqrt(static_cast<double>(one.size()));
    };
    return std::equal(one.begin(), one.end(), other.begin(), near) &&
           std::cmp_greater_equal(std::unique(one.begin(), one.end()) - one.begin(), telling_rows);
}

/// Scores from 0 to 1 that part the classes better at a half than at 0.
inline bool like_probabilities(const labelled_scores& table) {
    const auto [least, most] = std::minmax_element(table.scores.begin(), table.scores.end());
    return *least >= 0 && *most <= 1 && *most > 0.5 &&
           errors_of(plus_bias(table.scores, -0.5), table.labels, true).errors <
               errors_of(table.scores, table.labels, true).errors;
}

inline bool of_one_size(const reals& scores) {
    return scores.size() > 4 && std::abs(scores[0]) != 1 &&
           all_of(scores, [&](double score) { return std::abs(score) == std::abs(scores[0]); });
}

} // namespace detail

inline checked_evidence evidence_of_scores(const std::vector<score_task>& tasks) {
    checked_evidence made;
    std::vector<point_rows> sets;
    const auto take = [&](const labelled_scores& table) {
        made.remarks.add(table.remarks);
        if (detail::like_probabilities(table)) {
            made.remarks.warn("probabilities",
                              {"the scores of ", table.name,
                               " look like probabilities, but a score is cut at 0, and not at 0.5. "
                               "Give decision values. For a test set it is enough to subtract 0.5."});
        }
        sets.emplace_back(table.name);
        for (const double score : table.scores) {
            sets.back().add(0, score);
            sets.back().end_row();
        }
    };
    for (const score_task& each : tasks) {
        made.tasks.push_back(
            {.name = each.train.name, .train_margins = detail::score_margins(each.train, each.scale)});
        take(each.train);
        if (detail::of_one_size(each.train.scores)) {
            made.remarks.warn("hard-predictions",
                              {"the scores of ", each.train.name,
                               " are all of one size. If they are hard predictions that were "
                               "shifted or scaled, the rows from training data are false."});
        }
        if (each.test) {
            const auto [errors, samples] = detail::errors_of(each.test->scores, each.test->labels, true);
            made.tasks.back().test = {errors, samples, detail::minority(each.test->labels)};
            made.tasks.back().test_margins = detail::test_margins(*each.test, each.scale);
            take(*each.test);
            if (detail::is_rescaled_copy(each.train, *each.test)) {
                detail::refuse("shared-samples",
                               {each.test->name, ": has the same samples as ", each.train.name,
                                ", or a multiple of their scores", detail::must_not_share});
            }
        }
    }
    made.remarks.add(remarks_on_samples({sets.begin(), sets.end()}, sample_kind::scores));
    return made;
}

inline study study_of_scores(const std::vector<score_task>& tasks) {
    return detail::as_study(evidence_of_scores(tasks));
}

} // namespace kernbound
