/// std::cout << kb::holdout(kb::read_test_table("predictions.csv", {.against = "apart"}));
///
/// What test sets say of one model, or of two. See docs/test-sets.md, and for T1 to T5
/// docs/test-set-proofs.md.
#pragma once

#include <kernbound/statistics/next_task.hpp>
#include <kernbound/statistics/tally.hpp>

namespace kernbound {

enum class task_weights { size, equal };

inline constexpr std::array<std::string_view, 2> task_weight_names{"size", "equal"};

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

inline std::string_view to_string(gain_verdict verdict) {
    constexpr std::array<std::string_view, 3> names{"better", "worse", "undecided"};
    return names.at(static_cast<std::size_t>(verdict));
}

/// The rival's loss less the model's.
struct gain_interval : confidence_interval {
    gain_verdict verdict;
};

struct next_task_result {
    double risk;                    ///< at least the expected loss on a new task
    std::optional<double> quantile; ///< that 90% of new tasks stay below; absent if there are too few tasks
    std::optional<gain_interval> gain = {};
};

/// Each interval, and each list as a whole, holds at delta by itself. All are in the units of the loss.
struct holdout_result {
    holdout_options options;
    loss_rule loss;
    double risk; ///< at least the mean loss: one side alone
    confidence_interval error;
    std::vector<named_interval> tasks = {};
    std::vector<named_interval> classes = {}; ///< if there are labels
    std::optional<confidence_interval> balanced = {};
    std::optional<gain_interval> gain = {};
    std::optional<next_task_result> next_task = {};
    kernbound::remarks remarks = {};
};

namespace detail {

/// Predictions that can never be right are seldom what was meant.
inline void check_predictions(const tally_data& data, std::size_t by, remarks& said) {
    std::string stray;
    std::string unused;
    bool any_label = false;
    for (std::size_t at = 0; at < data.classes.size(); ++at) {
        const std::string& text = data.labels.texts[at];
        const bool predicted = data.classes[at].predicted.at(by);
        const bool is_label = data.classes[at].samples > 0;
        if (const double value = to_real(text).value_or(0);
            predicted && !is_label && value != std::floor(value)) {
            refuse("not-labels", {"the prediction ", text,
                                  " is no label. If the predictions are probabilities or scores, give the "
                                  "predicted labels instead. For real values, give ",
                                  input_name{"loss", "absolute"}, " or squared, and ", input_name{"clip"}});
        }
        any_label = any_label || (predicted && is_label);
        stray = predicted && !is_label ? in_quotes(text) : stray;
        unused = is_label && !predicted ? in_quotes(text) : unused;
    }
    if (!stray.empty() && !unused.empty()) {
        said.warn("labels-differ", {by == 0 ? "" : "for the rival, ", stray,
                                    " is predicted but is never a label, and the label ", unused,
                                    " is never predicted", any_label ? "" : ", nor is any other",
                                    ". Are the predictions written as the labels are?"});
    }
}

class holdout_bounds {
public:
    holdout_bounds(const tally_data& data, const holdout_options& options)
        : data_(data), by_size_(options.weights == task_weights::size),
          counted_(data.given != tally_data::form::values),
          delta_(share_of(options.delta, enclosure(options.kernels))), range_(largest_loss(data.loss)) {}

    void add_means(holdout_result& result) const {
        const weighted_tests tests = mapped(data_.tasks, [&](const task_tally& task) {
            return weighted_test{task.errors, task.samples, by_size_ ? task.samples : 1};
        });
        const std::vector<weighted_values> losses =
            counted_ ? std::vector<weighted_values>() : weighted(&holdout_bounds::losses_of);
        const std::optional<weighted_test> all = as_one_test(tests);
        result.risk = !counted_ ? scaled(mean_at_most(losses, delta_))
                      : all     ? binomial_bound(all->errors.most, all->samples, delta_, tests.size() > 1)
                                : mean_error_at_most(tests, delta_);
        result.error = scaled(counted_ ? error_interval(tests, delta_) : interval_of(losses, delta_));
        result.error.estimate =
            is_rounded() ? stated_mean(&task_tally::errors, by_size_) : result.error.estimate;
        const failure_probability each = share_of(delta_, tests.size());
        for (const task_tally& task : data_.tasks) {
            const confidence_interval own = tests.size() == 1 ? result.error
                                            : counted_
                                                ? binomial_interval(task.errors, task.samples, each, false)
                                                : scaled(interval_of({{1, losses_of(task)}}, each));
            result.tasks.push_back({own, task.name, task.samples});
        }
        if (data_.has_rival) {
            result.gain = gain_of(weighted(&holdout_bounds::gains_of), by_size_);
        }
    }

    /// T4: given the labels, each class is a task.
    void add_classes(holdout_result& result) const {
        const auto is_label = [](const class_tally& each) { return each.samples > 0; };
        const failure_probability delta =
            share_of(delta_, std::max<count>(count_where(data_.classes, is_label), 1).to_double());
        const bool unequal = data_.tasks.size() > 1;
        weighted_tests tests;
        for (std::size_t at = 0; at < data_.classes.size(); ++at) {
            if (const class_tally& each = data_.classes[at]; is_label(each)) {
                tests.push_back({{each.errors}, each.samples, 1});
                result.classes.push_back({binomial_interval({each.errors}, each.samples, delta, unequal),
                                          data_.labels.texts[at], each.samples});
            }
        }
        // A class that is predicted, but has no test sample, leaves the balanced error without a figure.
        if (!tests.empty() && tests.size() == data_.classes.size()) {
            result.balanced = error_interval(tests, delta_, unequal);
        }
    }

    [[nodiscard]] next_task_result next_task() const {
        const auto at_most = [&](std::size_t index, double gamma) {
            const task_tally& task = data_.tasks[index];
            return counted_ ? test_set_bound({task.errors.most, task.samples}, gamma)
                            : mean_at_most({{1, losses_of(task)}}, gamma);
        };
        const std::optional<double> quantile = next_task_quantile(data_.tasks.size(), delta_, at_most);
        return {scaled(mean_at_most(means(&holdout_bounds::losses_of), delta_)),
                quantile ? std::optional(scaled(*quantile)) : std::nullopt,
                data_.has_rival ? std::optional(gain_of(means(&holdout_bounds::gains_of), false))
                                : std::nullopt};
    }

private:
    using of_task = std::vector<alike_values> (holdout_bounds::*)(const task_tally&) const;

    [[nodiscard]] std::vector<alike_values> losses_of(const task_tally& task) const {
        return counted_ ? values_of(task.errors, task.samples) : task.losses.values;
    }

    /// T3: (1 + gain)/2 for each sample. Without pairing, the two err on the same samples as seldom as they
    /// can.
    [[nodiscard]] std::vector<alike_values> gains_of(const task_tally& task) const {
        if (!counted_) {
            return task.gains.values;
        }
        const bool paired = data_.given == tally_data::form::labels;
        // The wins, and the wins and ties, for the fewest gains that the counts allow and for the most.
        const auto ends = [&](count own, count rival) {
            const count wins = paired ? task.wins : std::min(rival, task.samples - own);
            return std::array{wins.to_double(), (task.samples - (own + wins - rival)).to_double()};
        };
        const std::array low = ends(task.errors.most, task.rival_errors.least);
        const std::array high = ends(task.errors.least, task.rival_errors.most);
        std::array cuts{0.0, low[0], low[1], high[0], high[1], task.samples.to_double()};
        std::sort(cuts.begin(), cuts.end());
        std::vector<alike_values> values;
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            const auto value = [&](const std::array<double, 2>& under) {
                return cuts[at] <= under[0] ? 1 : cuts[at] <= under[1] ? 0.5 : 0;
            };
            values.push_back({value(low), value(high), cuts[at] - cuts[at - 1]});
        }
        return values;
    }

    [[nodiscard]] std::vector<weighted_values> weighted(of_task values) const {
        return mapped(data_.tasks, [&](const task_tally& task) {
            return weighted_values{by_size_ ? 1 : 1 / enclosure(task.samples), (this->*values)(task)};
        });
    }

    /// Each task's mean as one variable.
    [[nodiscard]] std::vector<weighted_values> means(of_task values) const {
        const auto total = [](const alike_values& each) {
            return each.times * enclosure(each.low, each.high);
        };
        const auto mean_of = [&](const task_tally& task) {
            const enclosure mean = sum_of((this->*values)(task), total) / enclosure(task.samples);
            return alike_values{max(mean.lower(), 0.0), min(mean.upper(), 1.0)};
        };
        return {{1, mapped(data_.tasks, mean_of)}};
    }

    [[nodiscard]] double scaled(double share) const {
        return counted_ ? share : min((share * range_).upper(), range_.upper());
    }

    [[nodiscard]] confidence_interval scaled(const confidence_interval& shares) const {
        return {shares.estimate * range_.upper(),
                counted_ ? shares.lower : max((shares.lower * range_).lower(), 0.0), scaled(shares.upper)};
    }

    /// If so, an estimate is that of the rates as they were given, and not the middle of what they allow.
    [[nodiscard]] bool is_rounded() const {
        return any_of(data_.tasks, [](const task_tally& task) {
            return task.errors.least != task.errors.most || task.rival_errors.least != task.rival_errors.most;
        });
    }

    [[nodiscard]] double stated_mean(count_range task_tally::*errors, bool by_size) const {
        const auto weight = [&](const task_tally& task) { return by_size ? task.samples.to_double() : 1; };
        const auto term = [&](const task_tally& task) {
            return weight(task) * (task.*errors).estimate() / task.samples.to_double();
        };
        return sum_of(data_.tasks, term) / sum_of(data_.tasks, weight);
    }

    [[nodiscard]] gain_interval gain_of(const std::vector<weighted_values>& groups, bool by_size) const {
        const confidence_interval halves = interval_of(groups, delta_);
        const auto back = [&](double half) { return (2 * enclosure(half) - 1) * range_; };
        const double estimate = is_rounded() ? stated_mean(&task_tally::rival_errors, by_size) -
                                                   stated_mean(&task_tally::errors, by_size)
                                             : 2 * halves.estimate - 1;
        const confidence_interval gain{std::round(estimate * 1e14) / 1e14 * range_.upper(),
                                       max(back(halves.lower).lower(), -range_.upper()),
                                       min(back(halves.upper).upper(), range_.upper())};
        return {gain, gain.lower > 0   ? gain_verdict::better
                      : gain.upper < 0 ? gain_verdict::worse
                                       : gain_verdict::undecided};
    }

    const tally_data& data_;
    bool by_size_;
    bool counted_; ///< whether the losses are errors
    failure_probability delta_;
    enclosure range_;
};

} // namespace detail

inline holdout_result holdout(const test_tally& tally, const holdout_options& options = {}) {
    detail::check_rounding_mode();
    const detail::tally_data& data = data_of(tally);
    detail::require(!data.tasks.empty(), "the number of test samples", 0, "at least 1");
    holdout_result result{.options = options, .loss = data.loss, .risk = 1, .error = {}};
    detail::check_predictions(data, 0, result.remarks);
    detail::check_predictions(data, 1, result.remarks);
    const detail::holdout_bounds bounds(data, options);
    bounds.add_means(result);
    bounds.add_classes(result);
    result.remarks.note(
        "test-set-assumed",
        {"Assumed: the test samples are independent draws, whose number was fixed beforehand, and played no "
         "part in training or tuning",
         options.kernels > 1 ? detail::joined({", but for a choice among ",
                                               detail::counted(options.kernels, "candidate"), "."})
                             : ". If the best of P candidates was chosen on them, give ",
         options.kernels > 1 ? input_name{} : input_name{"kernels", "P"}, options.kernels > 1 ? "" : "."});
    if (data.loss.clip) {
        result.remarks.note("clip-assumed", {"Assumed: the clip was fixed beforehand. Errors beyond it count "
                                             "as the clip, so nothing is claimed of their size."});
    }
    if (data.has_rival) {
        result.remarks.note("gain-assumed", {"The gain is the rival's loss less the model's. It is for these "
                                             "two sets of models, and not for training them again.",
                                             data.given == detail::tally_data::form::tasks
                                                 ? " Counts do not show which samples both got wrong, so "
                                                   "each sample's predictions would give a narrower interval."
                                                 : ""});
    }
    if (options.held_out) {
        result.next_task = bounds.next_task();
        result.remarks.note("held-out-assumed",
                            {"Stated by you, for a new task: (1) these tasks are i.i.d. draws from its "
                             "population; (2) all that is shared was frozen without any of their samples; "
                             "(3) each was then fitted from that and its own training samples alone. Tasks "
                             "that were trained jointly, or left out in turn, do not qualify."});
    }
    result.remarks.add(tally.remarks);
    return result;
}

} // namespace kernbound
