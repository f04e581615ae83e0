/// Checks that a model, its training set and its test set belong together. See docs/files.md#checks.
#pragma once

#include <kernbound/files/model.hpp>
#include <kernbound/samples/twins.hpp>

namespace kernbound::detail {

inline constexpr int unknown_class = -1;

/// The number of each row's class in the model, or unknown_class.
inline std::vector<int> classes_of(const svm_model& model, const labelled_points& data) {
    require_size(joined({"the number of labels of ", data.points.name()}), std::ssize(data.labels),
                 static_cast<Index>(data.points.size()), "the number of points");
    std::map<double, Index> known;
    for (const double label : model.labels) {
        known.emplace(label, std::ssize(known));
    }
    std::vector<int> classes;
    for (const double label : data.labels) {
        const auto found = known.find(label);
        classes.push_back(found == known.end() || std::isnan(label) ? unknown_class
                                                                    : static_cast<int>(found->second));
    }
    return classes;
}

/// The first row whose label the model does not know, in words; empty if there is none.
inline std::string unknown_label(const svm_model& model, const labelled_points& data) {
    const std::vector<int> classes = classes_of(model, data);
    const auto unknown = std::ranges::find(classes, unknown_class);
    if (unknown == classes.end()) {
        return {};
    }
    const std::size_t row = unknown - classes.begin();
    std::string text =
        joined({data.points.name(), ":", data.lines.empty() ? row + 1 : data.lines[row], ": the label is ",
                data.labels[row], ", but ", model.vectors.name(), " knows only the labels"});
    reals labels = model.labels;
    std::ranges::sort(labels);
    for (const double label : labels) {
        text += joined({label == labels.front() ? " " : ", ", label});
    }
    if (labels.front() == 1 && labels.back() == static_cast<double>(labels.size())) {
        text += ". R's write.svm (e1071) stores the classes as 1 and 2 and so on, in the order of the "
                "factor's levels: if it wrote the model, write the data's labels in that way too";
    }
    return text;
}

/// How many rows of the last set are in each set, counting each for the first that has it.
inline std::vector<std::size_t> where_found(const point_sets& sets) {
    std::vector<std::size_t> counts(sets.size());
    const std::vector<set_twins> twins = find_twins(sets);
    for (const row_twin& row : twins.back().rows) {
        ++counts[row.first_set];
    }
    return counts;
}

inline point_rows raised_by_one(const point_rows& rows) {
    point_rows raised;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (const feature& each : rows[row]) {
            raised.add(each.index + 1, each.value);
        }
        raised.end_row();
    }
    return raised;
}

/// The support vectors prove that `points` counts its features from another base, if most are its rows once
/// one of the two is renumbered.
inline void refuse_other_base(const point_rows& points, const point_rows& support) {
    if (points.view() != nullptr) {
        return; // a matrix has no numbering
    }
    for (const bool zero_based : {true, false}) {
        const point_rows raised = raised_by_one(zero_based ? points : support);
        if (2 * where_found(zero_based ? point_sets{raised, support} : point_sets{points, raised})[0] >
            support.size()) {
            refuse_file(points.name(), "numbering",
                        {zero_based ? "is zero-based, but " : "is one-based, but ", support.name(),
                         zero_based ? " is one-based" : " is zero-based",
                         ": number the features in the same way in both"});
        }
    }
}

inline bool numbering_in_doubt(const point_rows& points, const point_rows& reference) {
    return points.has_index_zero() != reference.has_index_zero() &&
           (points.has_index_zero() || points.largest_index() == reference.largest_index() + 1);
}

inline void note_numbering(const point_rows& points, const point_rows& reference, remarks& said) {
    said.note("numbering", {"Assumed: ", points.name(), " and ", reference.name(),
                            " number their features in the same way, though only ",
                            (points.has_index_zero() ? points : reference).name(), " has a feature 0."});
}

/// Whether a row is `sought` to the 8 digits that svm-train writes.
inline bool holds_as_written(const point_rows& points, const feature_row& sought) {
    const auto same = [](const feature& a, const feature& b) {
        return a.index == b.index && brief(a.value, 8) == brief(b.value, 8);
    };
    const auto is_it = [&](Index row) {
        std::size_t at = 0;
        while (at < sought.size() && at < points[row].size() && same(sought[at], points[row][at])) {
            ++at;
        }
        return at == sought.size() && at == points[row].size();
    };
    return !positions_where(static_cast<Index>(points.size()), is_it).empty();
}

inline void check_support_vectors(const svm_model& model, const point_rows& train, const point_rows* test,
                                  remarks& said) {
    const point_rows& support = model.vectors;
    const point_rows none;
    const std::vector<std::size_t> found = where_found({train, test != nullptr ? *test : none, support});
    const std::size_t lacking = support.size() - found[0];
    if (found[1] > 0) {
        refuse("trained-on-test",
               {test->name(), ": holds ", counted(found[1], "support vector"), " of ", support.name(),
                " that ", train.name(),
                " lacks, so the model was trained on test samples. Was the data split after "
                "training, or are the training and test sets swapped?"});
    }
    if (train.size() < support.size()) {
        refuse_file(train.name(), "wrong-training-set",
                    {"has too few samples to be the training set: ", train.size(), ", where ", support.name(),
                     " has ", support.size(), " support vectors"});
    }
    if (2 * lacking > support.size()) {
        refuse_other_base(train, support);
    } else if (model.ends_abruptly && support.size() > 0 &&
               !holds_as_written(train, support[support.size() - 1])) {
        refuse_file(support.name(), "truncated-model",
                    {"is truncated: its last support vector is not a whole sample of ", train.name()});
    }
    if (lacking > 0) {
        said.warn("foreign-support-vectors", {lacking, " of the ", support.size(), " support vectors of ",
                                              support.name(), " are not samples of ", train.name(),
                                              ", so no risk is given. Give the whole training set, scaled "
                                              "and numbered as in training, or give the "
                                              "test predictions to holdout."});
    }
}

/// Refuses what cannot be so, and remarks on what is only unlikely.
inline void check_provenance(const svm_model& model, const labelled_points& train,
                             const std::optional<labelled_points>& test, remarks& said) {
    if (const std::string unknown = unknown_label(model, train); !unknown.empty()) {
        refuse("unknown-label", {unknown});
    }
    const bool linear = model.kind == svm_model::form::linear;
    if (!linear) {
        check_support_vectors(model, train.points, test ? &test->points : nullptr, said);
    } else if (train.points.has_index_zero() && !model.vectors.has_index_zero()) {
        note_numbering(train.points, model.vectors, said);
    }
    if (!test) {
        return;
    }
    if (const std::string unknown = unknown_label(model, *test); !unknown.empty()) {
        said.note("unknown-label", {unknown, ". Such samples count as errors."});
    }
    if (numbering_in_doubt(test->points, train.points)) {
        if (!linear) {
            refuse_other_base(test->points, model.vectors);
        }
        note_numbering(test->points, train.points, said);
    }
}

} // namespace kernbound::detail
