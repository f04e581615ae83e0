/// kb::pac_bayes_bound({.training_error = 0.04, .samples = 500, .tasks = 30, .shared_bits = 1000,
///                      .task_bits = 20}).risk;
///
/// A certificate for any trained model, from its training error and its complexity. It needs no Eigen. See
/// docs/pac-bayes.md.
#pragma once

#include <kernbound/bounds/amit_meir.hpp>
#include <kernbound/bounds/maurer_pac_bayes.hpp>
#include <kernbound/bounds/pac_bayes.hpp>
#include <kernbound/bounds/pentina_lampert.hpp>
#include <kernbound/statistics/task_weights.hpp>
#include <kernbound/statistics/unequal_sizes.hpp>

#include <functional>

namespace kernbound {
namespace detail {

/// One value for all tasks, or one for each.
template <class Value>
struct per_task {
    per_task() = default;
    per_task(std::convertible_to<Value> auto all) : values(1, Value(all)) {}
    per_task(std::initializer_list<Value> each) : values(each) {}
    template <std::convertible_to<Value> Given>
    per_task(const std::vector<Given>& each) : values(each.begin(), each.end()) {}

    [[nodiscard]] std::optional<Value> of(std::size_t task) const {
        return values.empty() ? std::nullopt : std::optional(values[values.size() == 1 ? 0 : task]);
    }

    std::vector<Value> values;
};

} // namespace detail

/// Each part is given either as a KL divergence in nats, or as a length in bits.
struct pac_bayes_query {
    detail::per_task<double> training_error;
    detail::per_task<detail::sample_count> samples;
    std::optional<detail::task_count> tasks = {}; ///< their number, which a list tells too; else 1
    std::optional<double> shared_kl = {};
    std::optional<double> shared_bits = {};
    detail::per_task<double> task_kl = {};
    detail::per_task<double> task_bits = {};
    std::optional<detail::model_draws> draws = {}; ///< required with a KL divergence
    bool prefix_free = false;                      ///< whether no part's code word is the start of another
    task_weights weights = task_weights::size;
    bool next_task = false;
    failure_probability delta = 0.05;
};

struct pac_bayes_rival {
    description about; ///< its scope is `lifelong` if it is for a new task
    double risk;
};

/// Each risk holds at delta by itself, is rounded up, and is 1 if it is vacuous.
struct pac_bayes_certificate {
    pac_bayes_query query;
    count tasks;
    double samples;                       ///< of all tasks together
    double training_error;                ///< the mean over tasks, with the query's weights
    double nats;                          ///< the whole model's complexity
    double risk;                          ///< at least the mean true error, with the same weights
    std::optional<double> next_task = {}; ///< at least the expected error on a new task
    std::vector<pac_bayes_rival> rows = {};
};

namespace detail {

/// The length of the query's lists, which have to agree with each other and with `tasks`.
inline std::size_t listed_tasks(const pac_bayes_query& query) {
    using list = std::pair<std::string_view, std::size_t>;
    const std::array<list, 4> lists{{{"training_error", query.training_error.values.size()},
                                     {"samples", query.samples.values.size()},
                                     {"task_kl", query.task_kl.values.size()},
                                     {"task_bits", query.task_bits.values.size()}}};
    for (const auto& [name, length] : {lists[0], lists[1]}) { // the others may be left out
        if (length == 0) {
            refuse("missing-input", {"give ", input_name{name}, ": one value, or one for each task"});
        }
    }
    const auto [longest, most] = std::ranges::max(lists, {}, &list::second);
    for (const auto& [name, length] : lists) {
        if (length > 1 && length != most) {
            refuse("lengths-differ", {input_name{name}, " has ", length, " values, but ", input_name{longest},
                                      " has ", most, ": give one value, or one for each task"});
        }
    }
    if (most > 1 && query.tasks && *query.tasks != most) {
        refuse("lengths-differ", {input_name{"tasks"}, " is ", *query.tasks, ", but ", input_name{longest},
                                  " has ", most, " values"});
    }
    return most;
}

/// A query's tasks, checked. If it has no list, one entry stands for them all.
class listed_model {
public:
    using task = trained_tasks<enclosure>;

    explicit listed_model(const pac_bayes_query& query) {
        const std::size_t listed = listed_tasks(query);
        tasks_ = query.tasks.value_or(listed);
        check_part("shared", query.shared_kl, query.shared_bits);
        for (std::size_t at = 0; at < listed; ++at) {
            const std::optional<double> kl = query.task_kl.of(at);
            const std::optional<double> bits = query.task_bits.of(at);
            check_error_rate("training_error", *query.training_error.of(at));
            check_part("task", kl, bits);
            check_parts_given(kl || bits, kl || query.shared_kl, query.draws);
            sizes_[*query.samples.of(at)] += 1;
            each_.push_back(
                {.tasks = enclosure(tasks_),
                 .samples = enclosure(*query.samples.of(at)),
                 .error = *query.training_error.of(at),
                 .shared = complexity_of<enclosure>(query.shared_kl, query.shared_bits, query.prefix_free),
                 .own = complexity_of<enclosure>(kl, bits, query.prefix_free),
                 .draws = query.draws ? query.draws->number : std::nullopt,
                 .log_delta = query.delta.log<enclosure>()});
        }
    }

    [[nodiscard]] count tasks() const { return tasks_; }

    template <class Figure>
    [[nodiscard]] enclosure mean_of(Figure figure, task_weights weights = task_weights::equal) const {
        enclosure sum = 0;
        enclosure total = 0;
        for (const task& each : each_) {
            const enclosure weight = weights == task_weights::size ? each.samples : 1;
            sum += weight * std::invoke(figure, each);
            total += weight;
        }
        return sum / total;
    }

    [[nodiscard]] task mean(task_weights weights) const {
        task all = each_.front();
        all.samples = mean_of(&task::samples);
        all.error = mean_of(&task::error, weights);
        all.own.nats = mean_of([](const task& each) { return each.own.nats; });
        return all;
    }

    /// A1 if every sample has the same weight, and else A2.
    [[nodiscard]] enclosure gap(const task& all, task_weights weights) const {
        return weights == task_weights::size || sizes_.size() == 1 ? observed_tasks_gap(all)
                                                                   : unequal_sizes_gap(all, sizes_);
    }

private:
    count tasks_ = 1;
    std::vector<task> each_;
    tasks_by_size sizes_;
};

/// For a figure that is only shown.
inline double middle(const enclosure& value) {
    return between(value.lower(), value.upper());
}

/// Maurer's bound for each task alone, at delta / n.
inline double each_alone_risk(const listed_model& model, task_weights weights) {
    const auto risk = [](listed_model::task each) {
        each.log_delta -= log(each.tasks);
        return as_risk(each.error + with_draws(each, maurer_pac_bayes::gap<enclosure>));
    };
    return as_risk(model.mean_of(risk, weights));
}

inline void add_next_task(pac_bayes_certificate& found, const listed_model& model) {
    using task = listed_model::task;
    const task mean = model.mean(task_weights::equal);
    const auto risk_by = [&](auto gap) { return as_risk(mean.error + with_draws(mean, gap)); };
    found.next_task = risk_by([&](const task& all) {
        return new_task_gap(all, [&](const task& halved) { return model.gap(halved, task_weights::equal); });
    });
    found.rows.push_back({pentina_lampert::about, risk_by([&](task all) {
                              all.samples =
                                  1 / model.mean_of([](const task& each) { return 1 / each.samples; });
                              return pentina_lampert::gap(all);
                          })});
    found.rows.push_back({amit_meir::about, risk_by([&](const task& all) {
                              return model.mean_of([&](task each) {
                                  each.log_delta = all.log_delta;
                                  return amit_meir::gap(each);
                              });
                          })});
}

} // namespace detail

inline pac_bayes_certificate pac_bayes_bound(const pac_bayes_query& query) {
    detail::check_rounding_mode();
    const detail::listed_model model(query);
    const auto mean = model.mean(query.weights);
    const auto gap = [&](const auto& all) { return model.gap(all, query.weights); };
    pac_bayes_certificate found{
        .query = query,
        .tasks = model.tasks(),
        .samples = std::round(detail::middle(mean.tasks * mean.samples)),
        .training_error = detail::middle(mean.error),
        .nats = detail::middle(mean.whole().nats),
        .risk = detail::as_risk(mean.error + detail::with_draws(mean, gap)),
        .rows = {{maurer_pac_bayes::about, detail::each_alone_risk(model, query.weights)}}};
    if (query.next_task) {
        detail::add_next_task(found, model);
    }
    return found;
}

} // namespace kernbound
