/// std::cout << kb::holdout(kb::read_test_table("predictions.csv", {.against = "apart"}));
///
/// What test sets say of a model, and of its gains over rivals. See docs/test-sets.md, and for T1 to T5
/// docs/proofs/test-sets.md.
#pragma once

#include <kernbound/statistics/beta_quantile.hpp>
#include <kernbound/statistics/foreign_labels.hpp>
#include <kernbound/statistics/next_task.hpp>
#include <kernbound/statistics/task_weights.hpp>

namespace kernbound {

struct holdout_options {
    failure_probability delta = 0.05;
    detail::kernel_count kernels = 1; ///< the best of this many candidates was chosen on these test sets
    task_weights weights = task_weights::size;
    bool held_out = false; ///< the tasks played no part in what they share: docs/test-sets.md#a-new-task
};

/// A task's or a class's.
struct named_interval : confidence_interval {
    std::string name;
    count samples;
};

enum class gain_verdict { better, worse, undecided };

template <>
inline constexpr std::array<std::string_view, 3> detail::names_of<gain_verdict>{"better", "worse",
                                                                                "undecided"};

/// The rival's loss less the model's.
struct gain_interval : confidence_interval {
    gain_verdict verdict;
    /// McNemar's exact test, two-sided and rounded up. It is not adjusted for the number of rivals.
    std::optional<double> p_value = {};
};

struct rival_result {
    std::string name;
    confidence_interval error;
    gain_interval gain;
    std::vector<gain_interval> tasks = {};            ///< the gain on each
    std::optional<gain_interval> next_task_gain = {}; ///< expected on a new task
};

struct next_task_result {
    double risk;                    ///< at least the expected loss on a new task
    std::optional<double> quantile; ///< that 90% of new tasks stay below; absent if there are too few tasks
    std::optional<gain_interval> gain = {}; ///< if there is just one rival
};

/// Each interval holds at delta by itself. So does each of these lists as a whole: the tasks, the classes,
/// the rivals' gains, their gains on tasks, and those on a new task. All are in the units of the loss.
struct holdout_result {
    holdout_options options;
    loss_rule loss;
    double risk; ///< at least the mean loss: one side alone
    confidence_interval error;
    std::vector<named_interval> tasks = {};
    std::vector<named_interval> classes = {}; ///< if there are labels; at the test set's mix of tasks
    std::optional<confidence_interval> balanced = {};
    std::optional<gain_interval> gain = {}; ///< if there is just one rival
    std::optional<next_task_result> next_task = {};
    kernbound::remarks remarks = {};
    std::vector<rival_result> rivals = {};
    bool of_groups = false; ///< whether each sample here is a group's mean loss
};

namespace detail {

/// Twice the chance that fair coins split as unevenly.
inline double mcnemar_p_value(count wins, count losses) {
    return wins == losses
               ? 1
               : min((2 * exp(log_binomial_tail(std::min(wins, losses), wins + losses, 0.5))).upper(), 1.0);
}

/// T3: (1 + gain)/2 for each sample, from counts. Unless the `wins` are known, the two models err on the same
/// samples as seldom as they can.
inline std::vector<alike_values> gains_of_counts(count samples, const count_range& errors,
                                                 const count_range& rival_errors, std::optional<count> wins) {
    // The wins, and the wins and ties, for the fewest gains that the counts allow and for the most.
    const auto ends = [&](count own, count rival) {
        const count won = wins.value_or(std::min(rival, samples - own));
        return std::array{won.to_double(), (samples - (own + won - rival)).to_double()};
    };
    const std::array low = ends(errors.most, rival_errors.least);
    const std::array high = ends(errors.least, rival_errors.most);
    std::array cuts{0.0, low[0], low[1], high[0], high[1], samples.to_double()};
    std::ranges::sort(cuts);
    std::vector<alike_values> values;
    for (std::size_t at = 1; at < cuts.size(); ++at) {
        const auto value = [&](const std::array<double, 2>& under) {
            return cuts[at] <= under[0] ? 1 : cuts[at] <= under[1] ? 0.5 : 0;
        };
        values.push_back({value(low), value(high), cuts[at] - cuts[at - 1]});
    }
    return values;
}

/// Model 0 is the one in question, and the others are its rivals.
class holdout_bounds {
public:
    holdout_bounds(const tally_data& data, const holdout_options& options)
        : data_(data), options_(options), counted_(data.is_counted()),
          delta_(share_of(options.delta, enclosure(options.kernels))), range_(largest_loss(data.loss)) {}

    [[nodiscard]] double risk() const {
        return counted_ ? error_at_most(tests_of(0), delta_) : scaled(mean_at_most(all_losses(0), delta_));
    }

    [[nodiscard]] confidence_interval error(std::size_t model) const {
        if (!counted_) {
            return scaled(interval_of(all_losses(model), delta_));
        }
        const confidence_interval found = error_interval(tests_of(model), delta_);
        return {stated_mean(data_.tasks, model, options_.weights), found.lower, found.upper};
    }

    /// `mean` is the model's error.
    [[nodiscard]] std::vector<named_interval> tasks(const confidence_interval& mean) const {
        const failure_probability each = share_of(delta_, data_.tasks.size());
        std::vector<named_interval> all;
        for (const task_tally& task : data_.tasks) {
            all.push_back({data_.tasks.size() == 1 ? mean
                           : counted_ ? binomial_interval(task.models[0].errors, task.samples, each, false,
                                                          quick_test_set_bound)
                                      : scaled(interval_of({{1, losses(task, 0)}}, each)),
                           task.name, task.samples});
        }
        return all;
    }

    /// T4: given the labels, each class is a task.
    void add_classes(holdout_result& result) const {
        const std::vector<double>& sizes = data_.class_sizes;
        const auto classes = std::ranges::count_if(sizes, [](double size) { return size > 0; });
        const bool unequal = data_.tasks.size() > 1;
        weighted_tests tests;
        for (std::size_t at = 0; at < sizes.size(); ++at) {
            if (sizes[at] > 0) {
                const auto right = data_.confusions[0].find({at, at});
                const count errors = sizes[at] - (right == data_.confusions[0].end() ? 0 : right->second);
                tests.push_back({{errors}, sizes[at], 1});
                result.classes.push_back({binomial_interval({errors}, sizes[at], share_of(delta_, classes),
                                                            unequal, quick_test_set_bound),
                                          data_.labels.texts[at], sizes[at]});
            }
        }
        // A class that is predicted, but has no test sample, leaves the balanced error without a figure.
        if (classes > 0 && std::ranges::all_of(data_.confusions[0], [&](const auto& outcome) {
                return sizes[outcome.first.second] > 0;
            })) {
            result.balanced = error_interval(tests, delta_, unequal);
        }
    }

    [[nodiscard]] rival_result rival(std::size_t model) const {
        const failure_probability each_rival = share_of(delta_, data_.rivals.size());
        rival_result found{data_.rivals[model - 1], error(model), gain(data_.tasks, model, each_rival)};
        const failure_probability each_task = share_of(each_rival, data_.tasks.size());
        for (const task_tally& task : data_.tasks) {
            found.tasks.push_back(data_.tasks.size() == 1 ? found.gain : gain({&task, 1}, model, each_task));
        }
        if (const task_tally& task = data_.tasks.front();
            data_.tasks.size() == 1 && is_paired() && options_.kernels == 1) {
            const model_tally& other = task.models[model];
            found.gain.p_value =
                mcnemar_p_value(other.wins, task.models[0].errors.least + other.wins - other.errors.least);
        }
        if (options_.held_out) {
            const auto means = task_means([&](const task_tally& task) { return gains(task, model); });
            found.next_task_gain =
                as_gain(interval_of(means, each_rival), data_.tasks, model, task_weights::equal);
        }
        return found;
    }

    [[nodiscard]] next_task_result next_task() const {
        const auto at_most = [&](std::size_t index, const failure_probability& gamma) {
            const task_tally& task = data_.tasks[index];
            return counted_ ? quick_test_set_bound({task.models[0].errors.most, task.samples}, gamma)
                            : mean_at_most({{1, losses(task, 0)}}, gamma);
        };
        const std::optional<double> quantile = next_task_quantile(data_.tasks.size(), delta_, at_most);
        const auto means = task_means([&](const task_tally& task) { return losses(task, 0); });
        return {scaled(mean_at_most(means, delta_)),
                quantile ? std::optional(scaled(*quantile)) : std::nullopt};
    }

private:
    using task_span = std::span<const task_tally>;
    using values_of_task = const std::function<std::vector<alike_values>(const task_tally&)>&;

    [[nodiscard]] bool is_paired() const { return counted_ && data_.given != tally_data::form::tasks; }

    [[nodiscard]] weighted_tests tests_of(std::size_t model) const {
        weighted_tests tests;
        for (const task_tally& task : data_.tasks) {
            tests.push_back({task.models[model].errors, task.samples,
                             options_.weights == task_weights::size ? task.samples : 1});
        }
        return tests;
    }

    [[nodiscard]] std::vector<alike_values> losses(const task_tally& task, std::size_t model) const {
        return counted_ ? values_of(task.models[model].errors, task.samples)
                        : task.models[model].losses.values;
    }

    [[nodiscard]] std::vector<alike_values> gains(const task_tally& task, std::size_t model) const {
        const model_tally& other = task.models[model];
        return counted_ ? gains_of_counts(task.samples, task.models[0].errors, other.errors,
                                          is_paired() ? std::optional(other.wins) : std::nullopt)
                        : other.gains.values;
    }

    [[nodiscard]] std::vector<weighted_values> weighted(task_span tasks, values_of_task values) const {
        std::vector<weighted_values> all;
        for (const task_tally& task : tasks) {
            all.push_back(
                {options_.weights == task_weights::size ? 1 : 1 / enclosure(task.samples), values(task)});
        }
        return all;
    }

    [[nodiscard]] std::vector<weighted_values> all_losses(std::size_t model) const {
        return weighted(data_.tasks, [&](const task_tally& task) { return losses(task, model); });
    }

    /// Each task's mean as one variable.
    [[nodiscard]] std::vector<weighted_values> task_means(values_of_task values) const {
        std::vector<alike_values> means;
        for (const task_tally& task : data_.tasks) {
            enclosure sum = 0;
            for (const alike_values& each : values(task)) {
                sum += each.times * enclosure(each.low, each.high);
            }
            const enclosure mean = sum / enclosure(task.samples);
            means.push_back({max(mean.lower(), 0.0), min(mean.upper(), 1.0)});
        }
        return {{1, means}};
    }

    [[nodiscard]] double scaled(double share) const {
        return counted_ ? share : min((share * range_).upper(), range_.upper());
    }

    [[nodiscard]] confidence_interval scaled(const confidence_interval& shares) const {
        return {shares.estimate * range_.upper(), max((shares.lower * range_).lower(), 0.0),
                scaled(shares.upper)};
    }

    /// Of the counts or rates as they were given, and not the middle of what their rounding allows.
    static double stated_mean(task_span tasks, std::size_t model, task_weights weights) {
        double errors = 0;
        double samples = 0;
        for (const task_tally& task : tasks) {
            const double divisor = weights == task_weights::size ? 1 : task.samples.to_double();
            errors += task.models[model].errors.estimate() / divisor;
            samples += task.samples.to_double() / divisor;
        }
        return errors / samples;
    }

    [[nodiscard]] gain_interval gain(task_span tasks, std::size_t model,
                                     const failure_probability& delta) const {
        const auto halves = weighted(tasks, [&](const task_tally& task) { return gains(task, model); });
        return as_gain(interval_of(halves, delta), tasks, model, options_.weights);
    }

    /// From an interval for (1 + gain)/2.
    [[nodiscard]] gain_interval as_gain(const confidence_interval& halves, task_span tasks, std::size_t model,
                                        task_weights weights) const {
        const auto back = [&](double half) { return (2 * enclosure(half) - 1) * range_; };
        const double estimate = counted_ ? stated_mean(tasks, model, weights) - stated_mean(tasks, 0, weights)
                                         : 2 * halves.estimate - 1;
        const confidence_interval found{std::round(estimate * 1e14) / 1e14 * range_.upper(),
                                        max(back(halves.lower).lower(), -range_.upper()),
                                        min(back(halves.upper).upper(), range_.upper())};
        return {found, found.lower > 0   ? gain_verdict::better
                       : found.upper < 0 ? gain_verdict::worse
                                         : gain_verdict::undecided};
    }

    const tally_data& data_;
    const holdout_options& options_;
    bool counted_;
    failure_probability delta_;
    enclosure range_;
};

inline remarks assumptions_of(const holdout_result& found, const tally_data& data) {
    remarks said;
    const count candidates = found.options.kernels;
    said.assume(
        "test-set-assumed",
        {"Assumed: the test ", found.of_groups ? "groups" : "samples",
         " are independent draws, whose number was fixed beforehand, and played no part in training or "
         "tuning",
         candidates > 1 ? joined({", but for a choice among ", counted(candidates, "candidate"), "."})
                        : ". If the best of P candidates was chosen on them, give ",
         candidates > 1 ? input_name{} : input_name{"kernels", "P"}, candidates > 1 ? "" : "."});
    if (found.of_groups) {
        said.assume("groups-assumed",
                    {"Each group's mean loss counts as one sample. So the bounds are on the mean "
                     "over groups, in which a large group counts no more than a small one."});
    }
    if (found.classes.size() > 1 && found.tasks.size() > 1) {
        said.assume("class-mix-assumed",
                    {"A class's interval, and so the balanced error, is at the mix of tasks that the "
                     "class has in this test set."});
    }
    if (data.loss.clip) {
        said.assume("clip-assumed",
                    {"Assumed: the clip was fixed beforehand. Errors beyond it count as the clip, "
                     "so nothing is claimed of their size."});
    }
    if (!found.rivals.empty()) {
        said.assume("gain-assumed",
                    {"A gain is the rival's loss less the model's. It is for these sets of models, "
                     "and not for training them again.",
                     data.given == tally_data::form::tasks
                         ? " Counts do not show which samples both got wrong, so each sample's "
                           "predictions would give a narrower interval."
                         : ""});
    }
    if (!found.rivals.empty() && found.rivals.front().gain.p_value) {
        said.note("p-value-unadjusted",
                  {"p is from McNemar's exact two-sided test. It is not adjusted for the "
                   "number of rivals, and the verdict is the interval's."});
    }
    if (found.options.held_out) {
        said.assume(
            "held-out-assumed",
            {"Stated by you, for a new task: (1) these tasks are i.i.d. draws from its population; (2) all "
             "that is shared was frozen without any of their samples; (3) each was then fitted from that "
             "and its own training samples alone. Tasks that were trained jointly, or left out in turn, do "
             "not qualify."});
    }
    return said;
}

} // namespace detail

inline holdout_result holdout(const test_tally& tally, const holdout_options& options = {}) {
    detail::check_rounding_mode();
    const detail::tally_data& data = data_of(tally);
    detail::require(!data.tasks.empty(), "the number of test samples", 0, "at least 1");
    detail::check_predictions(data);
    const detail::holdout_bounds bounds(data, options);
    holdout_result result{.options = options,
                          .loss = data.loss,
                          .risk = bounds.risk(),
                          .error = bounds.error(0),
                          .of_groups = data.given == detail::tally_data::form::groups};
    result.tasks = bounds.tasks(result.error);
    bounds.add_classes(result);
    for (std::size_t model = 1; model <= data.rivals.size(); ++model) {
        result.rivals.push_back(bounds.rival(model));
    }
    if (options.held_out) {
        result.next_task = bounds.next_task();
    }
    if (result.rivals.size() == 1) {
        result.gain = result.rivals.front().gain;
        if (result.next_task) {
            result.next_task->gain = result.rivals.front().next_task_gain;
        }
    }
    result.remarks = detail::assumptions_of(result, data);
    detail::note_strays(data, result.remarks);
    result.remarks.add(tally.remarks);
    return result;
}

} // namespace kernbound
