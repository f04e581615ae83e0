/// What a certificate takes on trust, and what in its tasks casts doubt on that.
#pragma once

#include <kernbound/certificates/learnt_kernels.hpp>
#include <kernbound/statistics/betting.hpp>
#include <kernbound/certificates/support_vectors.hpp>

namespace kernbound::detail {

inline std::string name_of(const std::vector<task>& tasks, std::size_t index) {
    return tasks[index].name.empty() ? "task " + std::to_string(index + 1) : tasks[index].name;
}

/// A finite family is a number of kernels. Tasks whose kernels differ have each chosen their own, whatever
/// the options say.
inline certify_options as_trained(const std::vector<task>& tasks, certify_options options) {
    options.kernels = listed_kernels(options).value_or(1);
    options.family = listed_kernels(options) ? std::nullopt : options.family;
    options.kernel_bound = options.family ? options.kernel_bound : std::nullopt;
    options.costs = costs_tried(tasks, options);
    options.sharing = distinct_kernels(tasks) > 1 ? sharing::apart : options.sharing;
    return options;
}

inline std::vector<std::string> doubts(const std::vector<task>& tasks, const certify_options& options) {
    std::vector<std::string> warnings;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (const margins& train = tasks[index].train;
            train.values().size() > 0 && train.errors() + train.errors() > train.samples()) {
            warnings.push_back("most of " + name_of(tasks, index) +
                               " is misclassified. Are its labels the wrong way round?");
        }
        if (const std::optional<kept_rows>& kept = tasks[index].kept; kept && !kept->failure.empty()) {
            warnings.push_back("the row support-vectors is withdrawn. For " + name_of(tasks, index) + ", " +
                               kept->failure + ".");
        }
    }
    if (const count kernels = distinct_kernels(tasks); !options.family && kernels > options.kernels) {
        warnings.push_back(
            "the models have " + grouped(kernels) + " different kernels, but --kernels is " +
            grouped(options.kernels) +
            ". Unless each task's was fixed beforehand, give the number that a task could choose from.");
    }
    return warnings;
}

inline void note_scores(std::vector<std::string>& notes, const std::vector<task>& tasks) {
    if (any_from(tasks, margin_source::normalised_scores)) {
        notes.emplace_back("Assumed: the scores are normalised, as f(x) / (sqrt(|w|^2 + b^2) sqrt(K(x, x) + "
                           "1)). This is taken on trust: for raw values f(x), the rows from training data "
                           "are false unless you give --weight-norm, --bias and --kernel-bound.");
    }
    if (any_from(tasks, margin_source::raw_scores)) {
        notes.emplace_back("Assumed: the weight norm and bias that normalise the scores are the model's, and "
                           "the kernel bound holds for every point, seen or not.");
    }
}

inline void note_kernels(std::vector<std::string>& notes, const std::vector<task>& tasks,
                         const certify_options& options) {
    if (options.family) {
        notes.push_back(
            "Assumed: the family was fixed beforehand, and holds all that was learnt of the kernel, scaling "
            "too. " +
            (options.kernel_bound
                 ? "Each of its kernels has K(x, x) <= " + to_text(*options.kernel_bound) + " everywhere."
             : any_from(tasks, margin_source::raw_scores) ? "The kernel bound holds for each of its kernels."
                                                          : "K(x, x) is one constant for all its kernels."));
        if (tasks.size() > 1 && options.sharing == sharing::shared) {
            notes.emplace_back("If each task learnt its own weights or scaling, give --apart.");
        }
        return;
    }
    if (options.kernels == 1) {
        notes.emplace_back(
            "Assumed: the kernel was fixed before the data were seen. If P were tried, give --kernels P.");
    }
    notes.emplace_back("--kernels covers only a list that was fixed beforehand: not learnt weights, a fitted "
                       "bandwidth or fitted scaling. Those need --family. For the scaling of L features "
                       "under RBF, it is gaussian-diagonal:L.");
}

inline void note_costs(std::vector<std::string>& notes, const std::vector<task>& tasks,
                       const certify_options& options) {
    if (unless_costs(tasks, options).empty()) {
        notes.push_back(
            "Assumed for support-vectors: the cost is from a list of " +
            grouped(costs_tried(tasks, options)) +
            " that was fixed beforehand (--costs), with no refined grid and no choice of features.");
    }
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        if (const std::optional<kept_rows>& kept = tasks[index].kept; kept && kept->rows && kept->cut_short) {
            notes.push_back("The work on " + name_of(tasks, index) +
                            " was cut short, so its count of kept rows is safe but looser.");
        }
    }
}

inline std::vector<std::string> assumptions(const std::vector<task>& tasks, const certify_options& options) {
    std::vector<std::string> notes{
        "Assumed: all rows are independent draws, and each task's are drawn as its future ones will be."};
    if (all_tested(tasks)) {
        notes.emplace_back(
            "Assumed: the test rows are untouched. They played no part in training, scaling or tuning.");
    }
    note_scores(notes, tasks);
    note_kernels(notes, tasks, options);
    note_costs(notes, tasks, options);
    if (options.next_task) {
        notes.emplace_back(next_task_assumption);
    }
    if (const std::size_t kernels = distinct_kernels(tasks); kernels > 1) {
        notes.emplace_back("The models' kernels differ, so each task pays for choosing its own.");
    } else if (kernels == 0 && tasks.size() > 1 && options.sharing == sharing::shared) {
        notes.emplace_back("Assumed: all tasks share one kernel. If each chose its own, give --apart.");
    }
    return notes;
}

} // namespace kernbound::detail
