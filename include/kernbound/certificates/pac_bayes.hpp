/// kb::pac_bayes_risk(tasks, {.kernels = 10}).risk;
///
/// Langford and Shawe-Taylor's margin bound with Maurer's constant:
/// kl(training Gibbs loss || G) <= (sum of mu^2 / 2 + ln p + ln(2 sqrt(M) / delta)) / M, and risk <= 2G.
/// docs/certificate-proofs.md#pac-bayes carries it over to several tasks.
#pragma once

#include <kernbound/certificates/task.hpp>
#include <kernbound/certificates/trust.hpp>
#include <kernbound/numeric/minimise.hpp>
#include <kernbound/statistics/kl.hpp>

#include <numbers>

namespace kernbound {
namespace detail {

/// The chance that the classifier drawn around mu times the model errs, averaged over a task's points.
inline enclosure gibbs_loss(const margins& train, double mu) {
    return mean_loss(train,
                     [scale = mu / std::numbers::sqrt2](double u) { return std::erfc(scale * u) / 2; });
}

/// Finds each task's mu. Any choice is valid, so this works in plain doubles.
class mu_search {
public:
    mu_search(const evidence_list& tasks, double fixed_cost)
        : tasks_(tasks), samples_(total_samples(tasks).to_double()), fixed_cost_(fixed_cost) {}

    [[gnu::cold]] std::vector<double> best() {
        start_on_grid();
        for (int round = 0; round < (tasks_.size() == 1 ? 1 : 3); ++round) {
            refine();
        }
        return mapped(chosen_, [](const choice& each) { return each.mu; });
    }

private:
    struct choice {
        double mu;
        double loss; ///< summed over the task's points

        [[nodiscard]] double cost() const { return mu * mu / 2; }
    };

    static constexpr double grid_ratio = 1.25;

    [[nodiscard]] choice at(std::size_t index, double mu) const {
        const margins& train = *tasks_[index].train_margins;
        return {mu, train.samples().to_double() * gibbs_loss(train, mu).upper()};
    }

    [[nodiscard]] double risk(double loss, double cost) const {
        return inverse_kl<double>(loss / samples_, (cost + fixed_cost_) / samples_);
    }

    static std::pair<double, double> totals(std::span<const choice> choices) {
        std::pair<double, double> sums{};
        for (const choice& each : choices) {
            sums = {sums.first + each.loss, sums.second + each.cost()};
        }
        return sums;
    }

    /// The bound is concave in total loss and total cost, so at its least every task minimises
    /// loss + price * cost for one common price. That turns n unknowns into one.
    [[gnu::cold]] void start_on_grid() {
        constexpr int prices = 100;
        const std::size_t size = tasks_.size();
        std::vector<choice> by_price(prices * size);
        for (std::size_t index = 0; index < size; ++index) {
            // Past mu^2 = 4m the cost outweighs the loss of a coin toss on every point.
            const double largest = 2 * sqrt(tasks_[index].train->samples.to_double());
            std::vector<choice> grid;
            for (int step = 0; largest * std::pow(grid_ratio, -step) > 0.02; ++step) {
                grid.push_back(at(index, largest * std::pow(grid_ratio, -step)));
            }
            for (int step = 0; step < prices; ++step) {
                const double price = std::exp2((step - 20) / 6.0);
                by_price[step * size + index] =
                    least_by(grid, [&](const choice& each) { return each.loss + price * each.cost(); });
            }
        }
        double least = infinity;
        for (int step = 0; step < prices; ++step) {
            const std::span<const choice> choices(&by_price[step * size], size);
            if (const auto [loss, cost] = totals(choices); risk(loss, cost) < least) {
                least = risk(loss, cost);
                std::copy(choices.begin(), choices.end(), chosen_.data());
            }
        }
    }

    /// Moves each task's mu in turn, between its neighbours on the grid.
    [[gnu::cold]] void refine() {
        std::pair<double, double> sums = totals(chosen_);
        for (std::size_t index = 0; index < tasks_.size(); ++index) {
            choice& own = chosen_[index];
            const double other_loss = sums.first - own.loss;
            const double other_cost = sums.second - own.cost();
            const auto with = [&](const choice& tried) {
                return risk(other_loss + tried.loss, other_cost + tried.cost());
            };
            const double factor = minimiser([&](double x) { return with(at(index, own.mu * x)); },
                                            1 / grid_ratio, grid_ratio, 16);
            if (const choice moved = at(index, own.mu * factor); with(moved) < with(own)) {
                own = moved;
            }
            sums = {other_loss + own.loss, other_cost + own.cost()};
        }
    }

    const evidence_list& tasks_;
    double samples_;
    double fixed_cost_;
    std::vector<choice> chosen_ = std::vector<choice>(tasks_.size());
};

[[gnu::cold]] inline risk_bound by_pac_bayes(const evidence_list& tasks, const certify_options& options) {
    const enclosure samples(total_samples(tasks));
    enclosure cost = log_choices(*listed_kernels(options), tasks.size(), options.sharing) +
                     log(2 * sqrt(samples)) - options.delta.log<enclosure>();
    const std::vector<double> mu = mu_search(tasks, cost.upper()).best();
    enclosure loss = 0;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
        loss += enclosure(tasks[index].train->samples) * gibbs_loss(*tasks[index].train_margins, mu[index]);
        cost += square(enclosure(mu[index])) / 2;
    }
    const double gibbs = inverse_kl<enclosure>((loss / samples).upper(), (cost / samples).upper());
    risk_bound result = judged(tasks, 2 * gibbs, {"delta split over kernels; mu is free"});
    result.mu = mu;
    result.gibbs_risk = gibbs;
    return result;
}

inline constexpr row_rule pac_bayes_row{.name = "pac-bayes",
                                        .source = "Langford and Shawe-Taylor 2002, with Maurer 2004; for "
                                                  "several tasks, kernbound's docs/certificate-proofs.md",
                                        .citations = "langford2002 maurer2004",
                                        .origin = origin::published,
                                        .origin_for_several = origin::derived_here,
                                        .needs = {.margins = true, .listed_kernels = true},
                                        .compute = by_pac_bayes,
                                        .remark = note_margins};

} // namespace detail

inline risk_bound pac_bayes_risk(const std::vector<task>& tasks, const certify_options& options = {}) {
    return detail::risk_by(detail::pac_bayes_row, detail::as_evidence(tasks), options);
}

} // namespace kernbound
