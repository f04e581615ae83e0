/// What a certificate is given.
#pragma once

#include <kernbound/families/kernel_family.hpp>
#include <kernbound/models/margins.hpp>
#include <kernbound/statistics/losses.hpp>

namespace kernbound {

/// What svm_kept_rows() finds.
struct kept_rows {
    double cost;
    std::optional<count> rows = {}; ///< at least those that the optimum keeps; absent if the check failed
    std::string failure = {};       ///< why; empty too if the check was not run
    bool cut_short = false;         ///< whether the cap on the work was reached, which loosens the count
};

/// From each sample's predicted and true class.
inline outcomes count_outcomes(std::span<const int> predicted, std::span<const int> classes) {
    detail::require_size("the number of predictions", std::ssize(predicted), std::ssize(classes),
                         "the number of points");
    detail::require(!classes.empty(), "the number of points", 0, "at least 1");
    std::map<int, outcomes::of_class> by_class;
    std::size_t commonest = 0;
    std::size_t errors = 0;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        outcomes::of_class& own = by_class[classes[i]];
        commonest = std::max(commonest, ++own.samples);
        if (predicted[i] != classes[i]) {
            ++own.errors;
            ++errors;
        }
    }
    return {errors, classes.size(), classes.size() - commonest, by_class};
}

/// How a model did on one set of samples: its outcomes, and its margins if it has any.
struct performance : outcomes {
    std::optional<kernbound::margins> margins;

    performance(outcomes counts, std::optional<kernbound::margins> own = {})
        : outcomes(std::move(counts)), margins(std::move(own)) {}
    performance(const kernbound::margins& own)
        : performance({own.errors(), own.samples(), own.majority_errors()}, own) {}
};

/// What a trained model shows was chosen from its data, besides what the options state.
struct choices_made {
    std::optional<kernel_family> family = {}; ///< that covers what was fitted of the kernel
    count kernels = 1;                        ///< that a search tried
    count costs = 1;
};

/// Whether a model is known not to have seen its test set, from the best case to the worst.
enum class split_status { confirmed, unconfirmed, refitted };

template <>
inline constexpr std::array<std::string_view, 3> detail::names_of<split_status>{"confirmed", "unconfirmed",
                                                                                "refitted"};

/// What is known of one task's model. Each row of a certificate needs some of the parts.
/// Tasks must not share samples. The risk certified is their mean, weighted by training size, or by test size
/// if no task has training outcomes.
struct evidence {
    std::string name = {}; ///< for reports, such as its training file
    std::optional<performance> train = {};
    std::optional<performance> test = {};
    std::optional<kept_rows> kept = {};
    std::optional<kernbound::kernel> kernel = {}; ///< training margins may show it already
    std::string features =
        {}; ///< what is done to a point before the kernel, in any words that tell two apart
    choices_made chosen = {};
    std::string why_no_margins = "it needs the margins of a two-class kernel model";
    std::optional<split_status> split = {}; ///< if it was asked whether the model saw its test set
    /// The test outcomes of a refit on the training set alone, if that is not the same model.
    std::optional<outcomes> refit = {};
    std::optional<test_losses> losses = {}; ///< in the place of one task's outcomes: groups or a real loss
    count candidates = 1; ///< that were compared on the test sets; the largest of the tasks' counts
};

struct certify_options {
    failure_probability delta = 0.05;
    detail::kernel_count kernels = 1; ///< how many were tried, from a list that was fixed beforehand
    /// If it is not stated, the tasks share a kernel only if their models are seen to have the same one.
    std::optional<kernbound::sharing> sharing = {};
    detail::count_for<"costs"> costs = 1;     ///< how many values of C were tried, likewise
    std::optional<kernel_family> family = {}; ///< of a kernel that was learnt; `kernels` then counts families
    std::optional<double> kernel_bound = {};  ///< on K(x, x) over that family, where it is not one constant
    bool next_task = false;                   ///< whether to bound the error on a new task too
    bool independent = false; ///< states that the samples are independent draws, though some look alike
};

namespace detail {

using evidence_list = std::vector<evidence>;

/// With all that its parts imply.
inline evidence completed(evidence task) {
    if (task.losses) {
        task.test = outcomes{0, task.losses->shares.size()};
    }
    if (task.train && task.train->margins && !task.kernel) {
        task.kernel = data_of(*task.train->margins).kernel;
    }
    if (task.refit) {
        task.split = split_status::refitted;
    }
    return task;
}

inline evidence_list checked(evidence_list tasks) {
    check_rounding_mode();
    require(!tasks.empty(), "the number of tasks", 0, "at least 1");
    for (evidence& each : tasks) {
        require(!each.losses || (tasks.size() == 1 && !each.train), "the number of tasks", tasks.size(),
                "1, with no training outcomes, for losses");
        each = completed(std::move(each));
        if (each.train.has_value() != tasks.front().train.has_value() ||
            (!each.train && (!each.test || each.kept)) || (each.refit && !each.test)) {
            refuse("missing-evidence",
                   {"give training outcomes or margins for every task, or else test outcomes alone"});
        }
        for (const std::optional<outcomes>& part :
             {std::optional<outcomes>(each.train), {each.test}, each.refit}) {
            if (part) {
                check_at_most("errors", part->errors, part->samples, "the number of samples");
            }
        }
    }
    return tasks;
}

/// With the size of each class. A training set's errors are not needed by class.
inline performance with_classes(const margins& train, std::span<const int> classes) {
    performance counted(train);
    counted.by_class = count_outcomes(classes, classes).by_class;
    return counted;
}

inline bool all_tested(const evidence_list& tasks) {
    return std::ranges::all_of(tasks, [](const evidence& each) { return each.test.has_value(); });
}

inline bool any_refitted(const evidence_list& tasks) {
    return std::ranges::any_of(tasks, [](const evidence& each) { return each.refit.has_value(); });
}

/// With each refit in the place of its model.
inline evidence_list refits_of(evidence_list tasks) {
    for (evidence& each : tasks) {
        if (each.refit) {
            each.test = *each.refit;
        }
    }
    return tasks;
}

inline bool has_margins(const evidence& task) {
    return task.train && task.train->margins;
}

inline bool has_margins_from(const evidence& task, margin_source source) {
    return has_margins(task) && data_of(*task.train->margins).source == source;
}

inline std::string name_of(const evidence_list& tasks, const evidence& each) {
    return each.name.empty() ? joined({"task ", count(&each - tasks.data() + 1)}) : each.name;
}

/// The number of samples that is the task's weight.
inline count weight_of(const evidence& task) {
    return (task.train ? task.train : task.test)->samples;
}

inline count total_samples(const evidence_list& tasks) {
    count total = 0;
    for (const evidence& each : tasks) {
        total = total + weight_of(each);
    }
    return total;
}

/// The mean of a quantity over the tasks, with weights m_i / M.
template <class Quantity>
auto weighted_mean(const evidence_list& tasks, Quantity of) {
    using Number = decltype(of(tasks.front()));
    Number sum = 0;
    for (const evidence& each : tasks) {
        sum += as<Number>(weight_of(each)) * of(each);
    }
    return sum / as<Number>(total_samples(tasks));
}

inline double error_rate(const outcomes& set) {
    return set.errors.to_double() / set.samples.to_double();
}

inline kernel_family family_of(const certify_options& options) {
    return options.family ? *options.family : finite_kernels(options.kernels);
}

} // namespace detail
} // namespace kernbound
