/// kb::test_tally tally;
/// tally.add_labels("site A", "cat", "dog");     // its task, its label and the prediction
///
/// Test outcomes, gathered a sample or a task at a time, in memory that grows with the distinct ones.
#pragma once

#include <kernbound/statistics/losses.hpp>
#include <kernbound/statistics/means.hpp>

#include <map>
#include <numeric>
#include <unordered_map>

namespace kernbound {
namespace detail {

/// Something for each of a model's rivals: none, one, or a list.
template <class Value>
struct rival_list : std::vector<Value> {
    rival_list() = default;
    rival_list(std::initializer_list<Value> all) : std::vector<Value>(all) {}
    rival_list(std::vector<Value> all) : std::vector<Value>(std::move(all)) {}
    template <std::convertible_to<std::optional<Value>> One>
    rival_list(const One& given) {
        if (const std::optional<Value> one = given) {
            this->push_back(*one);
        }
    }
};

/// Numbers the different texts from 0, in the order in which they come.
class vocabulary {
public:
    std::vector<std::string> texts;

    std::size_t operator()(std::string_view text) {
        if (texts.empty() || texts[last_] != text) {
            const auto found = numbers_.find(text);
            last_ = found == numbers_.end() ? texts.size() : found->second;
            if (last_ == texts.size()) {
                numbers_.emplace(texts.emplace_back(text), last_);
            }
        }
        return last_;
    }

private:
    struct text_hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::string, std::size_t, text_hash, std::equal_to<>> numbers_;
    std::size_t last_ = 0;
};

/// Values that are merged whenever they have doubled.
class histogram {
public:
    /// The true value is within `error` of it, and from 0 to 1.
    void add(double value, double error) {
        if (values.size() == values.capacity() && values.size() >= 1024 && repeats_) {
            merge();
        }
        values.push_back({max(value - error, 0.0), min(value + error, 1.0)});
    }

    std::vector<alike_values> values;

private:
    void merge() {
        std::ranges::sort(values, {}, &alike_values::high);
        std::size_t kept = 0;
        for (std::size_t at = 1; at < values.size(); ++at) {
            if (values[at].high == values[kept].high) {
                values[kept] = {min(values[kept].low, values[at].low), values[at].high,
                                values[kept].times + values[at].times};
            } else {
                values[++kept] = values[at];
            }
        }
        repeats_ = values.size() < 65'536 || 100 * (kept + 1) < 99 * values.size();
        values.resize(kept + 1);
        values.reserve(2 * values.size());
    }

    bool repeats_ = true; ///< false once values have shown to be continuous, and not worth sorting
};

/// One model's outcomes on one task. Wins and gains are the first model's over this one.
struct model_tally {
    count_range errors{0};
    count wins = 0;        ///< where only this one is wrong
    histogram losses = {}; ///< for a real loss or for groups, as shares of the largest
    histogram gains = {};  ///< (1 + this one's share - the first's) / 2
};

struct task_tally {
    std::string name;
    count samples = 0;
    std::vector<model_tally> models = {}; ///< the model, and then its rivals
};

inline constexpr const char* folds_are_no_tasks =
    " speaks of cross-validation folds or repeated runs. Those are not tasks, nor one test set, as their "
    "models share samples, so no bound here holds. Keep one run, on samples that were held out";

inline constexpr const char* training_is_no_test =
    " speaks of training samples, whose errors bound nothing. Give the test samples alone";

/// Refuses such names as "Fold 1", "split0" and "train".
inline std::string checked_task(std::string_view name) {
    const std::string word = lower_case(name.substr(0, name.find_last_not_of("0123456789_-#. ") + 1));
    const bool numbered = word.size() < name.size();
    if (word == "fold" || (numbered && (word == "split" || word == "cv"))) {
        refuse("repeated-runs", {"the task ", in_quotes(name), folds_are_no_tasks});
    }
    if (!numbered && (word == "train" || word == "training")) {
        refuse("training-samples", {"the task ", in_quotes(name), training_is_no_test});
    }
    return std::string(name);
}

struct tally_data {
    enum class form { none, labels, marks, values, groups, tasks };
    using confusion = std::map<std::pair<std::size_t, std::size_t>, double>; ///< by label and prediction

    loss_rule loss;
    std::vector<std::string> rivals;
    form given = form::none;
    std::vector<task_tally> tasks = {};
    vocabulary labels = {};                 ///< and the predictions that are none
    std::vector<double> class_sizes = {};   ///< for each of those
    std::vector<confusion> confusions = {}; ///< for each model

    /// Whether the losses are counts of errors.
    [[nodiscard]] bool is_counted() const { return given != form::values && given != form::groups; }
};

} // namespace detail

/// Use one of the ways to add, and give the same rivals each time.
class test_tally {
public:
    kernbound::remarks remarks; ///< on where the outcomes came from

    /// Rivals that are not named here are numbered.
    explicit test_tally(const loss_rule& loss = {}, const detail::rival_list<std::string>& rivals = {})
        : data_{detail::check(loss), rivals} {}

    /// A sample's label and its predictions, for the loss `error`. They are compared as they are given.
    void add_labels(std::string_view task, std::string_view label, std::string_view predicted,
                    const detail::rival_list<std::string_view>& rivals = {}, detail::sample_count times = 1) {
        detail::task_tally& own = task_of(task, form::labels, rivals.size());
        const std::size_t truth = data_.labels(label);
        data_.confusions.resize(own.models.size());
        for (std::size_t model = 0; model < own.models.size(); ++model) {
            const std::string_view answer = model == 0 ? predicted : rivals[model - 1];
            data_.confusions[model][{truth, data_.labels(answer)}] += times.to_double();
            add_outcome(own.models[model], answer != label, predicted != label, times);
        }
        data_.class_sizes.resize(data_.labels.texts.size());
        data_.class_sizes[truth] += times.to_double();
        own.samples = own.samples + times;
    }

    /// Whether the model, and then each rival, got a sample wrong.
    void add_marks(std::string_view task, const std::vector<bool>& wrong, detail::sample_count times = 1) {
        detail::require(!wrong.empty(), "the number of marks", 0, "at least 1");
        detail::task_tally& own = task_of(task, form::marks, wrong.size() - 1);
        for (std::size_t model = 0; model < wrong.size(); ++model) {
            add_outcome(own.models[model], wrong[model], wrong.front(), times);
        }
        own.samples = own.samples + times;
    }

    /// A sample's true value and its predictions, for a real loss.
    void add_values(std::string_view task, double truth, double predicted,
                    const detail::rival_list<double>& rivals = {}) {
        shares_.assign(1, detail::loss_share(data_.loss, truth, predicted));
        for (const double rival : rivals) {
            shares_.push_back(detail::loss_share(data_.loss, truth, rival));
        }
        add_shares(task, form::values, shares_, detail::share_rounding);
    }

    /// A group's mean loss under the model, and then under each rival, as shares of the largest loss. They
    /// are right to `rounding`, relatively.
    void add_group(std::string_view task, const std::vector<double>& shares, double rounding) {
        const auto is_share = [](double share) { return share >= 0 && share <= 1; };
        detail::require(!shares.empty() && std::ranges::all_of(shares, is_share) && rounding >= 0,
                        "the number of shares", shares.size(), "at least 1, with each from 0 to 1");
        add_shares(task, form::groups, shares, rounding);
    }

    /// The losses of one task's samples or groups, under this tally's rule.
    void add_losses(std::string_view task, const test_losses& losses,
                    const detail::rival_list<test_losses>& rivals = {}) {
        const auto is_alike = [&](const test_losses& each) {
            return each.rule.kind == data_.loss.kind && each.rule.clip == data_.loss.clip &&
                   each.shares.size() == losses.shares.size();
        };
        detail::require(is_alike(losses) && std::ranges::all_of(rivals, is_alike), "the number of losses",
                        losses.shares.size(), "the rivals', and under the tally's rule");
        for (std::size_t at = 0; at < losses.shares.size(); ++at) {
            shares_.assign(1, losses.shares[at]);
            for (const test_losses& rival : rivals) {
                shares_.push_back(rival.shares[at]);
            }
            add_shares(task, losses.of_groups ? form::groups : form::values, shares_, losses.rounding);
        }
    }

    /// A whole task. Which of its samples the models got wrong is then unknown, and taken at its worst.
    void add_task(std::string_view name, detail::sample_count samples, const detail::count_range& errors,
                  const detail::rival_list<detail::count_range>& rivals = {}) {
        settle(form::tasks, rivals.size());
        detail::check_at_most("samples", samples, 1e15, "the limit for a task");
        detail::task_tally task{detail::checked_task(name), samples, {{errors}}};
        for (const detail::count_range& rival : rivals) {
            task.models.push_back({rival});
        }
        for (const detail::model_tally& each : task.models) {
            detail::check_at_most("errors", each.errors.least, each.errors.most, "the end of its range");
            detail::check_at_most("errors", each.errors.most, samples, "the number of samples");
        }
        data_.tasks.push_back(std::move(task));
    }

    friend const detail::tally_data& data_of(const test_tally& tally) { return tally.data_; }

private:
    using form = detail::tally_data::form;

    void settle(form given, std::size_t rivals) {
        if (given == data_.given && rivals == data_.rivals.size()) {
            return;
        }
        if (data_.given != form::none || (!data_.rivals.empty() && data_.rivals.size() != rivals)) {
            detail::refuse("mixed-forms",
                           {"a tally takes outcomes of one form, with the same rivals each time"});
        }
        if (given != form::values && given != form::groups && data_.loss.kind != loss_kind::error) {
            detail::refuse("inputs-conflict", {"an absolute or squared ", input_name{"loss"},
                                               " needs each sample's true value and prediction"});
        }
        data_.given = given;
        while (data_.rivals.size() < rivals) {
            data_.rivals.push_back(rivals == 1 ? "rival"
                                               : "rival " + std::to_string(data_.rivals.size() + 1));
        }
    }

    detail::task_tally& task_of(std::string_view task, form given, std::size_t rivals) {
        settle(given, rivals);
        const std::size_t number = task_names_(task);
        if (number >= data_.tasks.size()) {
            data_.tasks.push_back(
                {detail::checked_task(task), 0, std::vector<detail::model_tally>(1 + rivals)});
        }
        return data_.tasks.at(number);
    }

    static void add_outcome(detail::model_tally& model, bool wrong, bool first_is_wrong, count times) {
        if (wrong) {
            model.errors = {model.errors.least + times};
            model.wins = model.wins + (first_is_wrong ? 0 : times);
        }
    }

    void add_shares(std::string_view task, form given, const std::vector<double>& shares, double rounding) {
        detail::task_tally& own = task_of(task, given, shares.size() - 1);
        for (std::size_t model = 0; model < shares.size(); ++model) {
            own.models[model].losses.add(shares[model], shares[model] * rounding);
            if (model > 0) {
                own.models[model].gains.add((1 + shares[model] - shares[0]) / 2, 2 * rounding);
            }
        }
        own.samples = own.samples + 1;
    }

    detail::tally_data data_;
    detail::vocabulary task_names_;
    std::vector<double> shares_; ///< room for one sample's
};

} // namespace kernbound
