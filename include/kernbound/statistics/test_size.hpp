/// kb::required_test_size({.error_rate = 0.05, .epsilon = 0.02});     // 461
///
/// How many test points to set aside. See docs/planning-proofs.md#a-test-sets-size.
#pragma once

#include <kernbound/statistics/kl.hpp>
#include <kernbound/statistics/power.hpp>

namespace kernbound {

struct test_size_query {
    detail::required error_rate; ///< that you expect the test set not to exceed
    detail::required epsilon;    ///< how far above it the bound may be
    failure_probability delta = 0.05;
    /// If given, `error_rate` is the true error, and this is the chance that the bound is to meet its target.
    std::optional<double> power = {};
};

namespace detail {

/// An error rate r, and the risk q that a test set is to show.
class test_target {
public:
    explicit test_target(const test_size_query& query)
        : rate_(query.error_rate), risk_((enclosure(query.error_rate) + double{query.epsilon}).lower()),
          log_delta_(query.delta.log<enclosure>()) {}

    /// A size from which on the bound is met. Both of these upper estimates of the tail fall with t.
    [[nodiscard]] std::optional<count> surely_enough() const {
        const auto enough = [&](wide size) {
            const enclosure t(count::from_uint128(size));
            const auto divergence = [&](double rate) {
                return rate < risk_ ? (t * kl<enclosure>(max(rate, 1e-300), risk_)).lower() : 0.0;
            };
            const double exponent = divergence((raised_ + 1 / t).upper());
            const double normal_tail = exponent > 0 ? normal_tail_up(sqrt(2 * exponent)) : 1;
            return certainly_less(-enclosure(divergence(raised_)), log_delta_) ||
                   certainly_less(log(enclosure(normal_tail)), log_delta_);
        };
        const wide size = least_passing(1, 1, largest_count, enough);
        return size <= largest_count ? std::optional(count::from_uint128(size)) : std::nullopt;
    }

    /// The bound is a sawtooth in the size t: it jumps up wherever floor(r t) does, and falls in between.
    /// This walks down from `size`, a tooth at a time, to the last size that fails. Where it stops early it
    /// is safe.
    [[nodiscard]] count least(count size) const {
        // The estimate is over by about 1/epsilon, so here it is within 0.1% already.
        const bool close_enough = size > 2'000'000 && (risk_ - raised_) * size.to_double() > 1000;
        for (double work = 0; size > 1 && !close_enough && work < 5e6;) {
            const wide last = size.to_uint128() - 1;
            const wide errors = errors_at(last);
            const wide first = least_passing(last, 1, last, [&](wide t) { return errors_at(t) >= errors; });
            const auto met = [&](wide t) { return t >= first && meets(errors, t); };
            if (!met(first)) {
                return count::from_uint128(least_passing(last, 1, last, met));
            }
            size = count::from_uint128(first);
            work += 20 + sqrt(static_cast<double>(errors));
        }
        return size;
    }

    /// T6a: the chance that a test set meets the target, at a true error r. Roughly, for a note.
    [[nodiscard]] double power_at(count size) const {
        const wide last = size.to_uint128();
        const wide failing =
            least_passing(mean_errors(size) + 1, 1, last + 1, [&](wide k) { return !meets(k - 1, last); }) -
            1;
        return failing == 0 ? 0 : 1 - min(exp(log_more_than(failing - 1, last)).upper(), 1.0);
    }

    /// Walks down from a size that Chernoff's bounds clear. Where it stops early it is safe.
    [[nodiscard]] count least_with(double power) const {
        const enclosure log_miss = log(1 - enclosure(power));
        double enough = infinity;
        for (int step = 1; step < 64; ++step) {
            const double x = rate_ + (risk_ - rate_) * step / 64;
            const auto above = kl<enclosure>(x, risk_);
            const auto below = kl<enclosure>(1 - enclosure(x), 1 - enclosure(max(rate_, 1e-15)));
            if (x > 1e-15 && above.lower() > 0 && below.lower() > 0) {
                enough = min(enough, max(-log_delta_ / above, -log_miss / below).upper());
            }
        }
        wide size = planned_count(std::ceil(enough), "test points").to_uint128();
        for (double work = 0; size > 1 && size < 1'000'000'000 && work < 3e5;
             work += 20 + sqrt(rate_ * static_cast<double>(size))) {
            const wide last = size - 1;
            const wide errors =
                least_passing(mean_errors(count::from_uint128(last)) + 1, 1, last,
                              [&](wide k) { return certainly_less(log_more_than(k - 1, last), log_miss); }) -
                1;
            if (!meets(errors, last)) {
                break;
            }
            size = least_passing(last, 1, last, [&](wide t) { return meets(errors, t); });
        }
        return count::from_uint128(size);
    }

private:
    [[nodiscard]] wide errors_at(wide size) const {
        return std::min(
            size, static_cast<wide>(static_cast<long double>(raised_) * static_cast<long double>(size)));
    }

    [[nodiscard]] wide mean_errors(count size) const { return static_cast<wide>(rate_ * size.to_double()); }

    [[nodiscard]] bool meets(wide errors, wide size) const {
        return errors < size &&
               too_few_errors(count::from_uint128(errors), count::from_uint128(size), risk_, log_delta_);
    }

    /// ln of the chance of more errors than these.
    [[nodiscard]] enclosure log_more_than(wide errors, wide size) const {
        return rate_ == 0
                   ? -700
                   : log_binomial_tail(count::from_uint128(size - errors - 1), count::from_uint128(size),
                                       min((1 - enclosure(rate_)).lower(), just_below_one));
    }

    double rate_;
    double raised_ = rate_ * (1 + 0x1p-51); ///< so that 0.3 of 10 is 3, though the double is below 0.3
    double risk_;
    enclosure log_delta_;
};

} // namespace detail

/// The least t such that, at t and at every larger size, floor(error_rate * t) errors give a test-set bound
/// of at most error_rate + epsilon. For delta up to 0.4 it is exact up to 10^6, and within 1% above that.
/// With a power, it is the least t from which on a true error of error_rate gives such a bound with that
/// chance.
inline count required_test_size(const test_size_query& query) {
    detail::check_rounding_mode();
    detail::check_non_negative("error_rate", query.error_rate);
    detail::check_open_unit("epsilon", query.epsilon);
    detail::require(query.error_rate + query.epsilon < 1, "error_rate + epsilon",
                    query.error_rate + query.epsilon, "below 1");
    const detail::test_target target(query);
    return query.power ? target.least_with(detail::check_power(*query.power))
                       : target.least(detail::within_limit(target.surely_enough(), "test points"));
}

} // namespace kernbound
