/// No answer depends on the number of threads, or on the answer before it.
#include "calculator_support.hpp"
#include "random_problems.hpp"

#include <kernbound/kernbound.hpp>
#include <kernbound/models/classes.hpp>

#include <latch>

TEST_CASE("jobs run side by side, with progress on the caller's thread") {
    std::latch all_started(3); // with fewer threads, this would never open
    std::vector<int> done(10);
    std::vector<std::thread::id> shown_on;
    kb::detail::for_each_job(10, 4, {[&](double) { shown_on.push_back(std::this_thread::get_id()); }, 3},
                             [&](std::ptrdiff_t start, std::ptrdiff_t size) {
                                 all_started.arrive_and_wait();
                                 std::for_each_n(done.begin() + start, size, [](int& times) { ++times; });
                             });
    CHECK(done == std::vector(10, 1));
    CHECK(shown_on == std::vector{std::this_thread::get_id()});
}

TEST_CASE("the earliest job's error is the one that is thrown") {
    std::latch later_failed(1);
    CHECK_REFUSED("job 0", kb::detail::for_each_job(2, 1, {{}, 2}, [&](std::ptrdiff_t job, std::ptrdiff_t) {
                      job == 0 ? later_failed.wait() : later_failed.count_down();
                      throw std::domain_error("job " + std::to_string(job));
                  }));
    CHECK_CAUSE("out-of-range threads", kb::thread_count(0));
    CHECK_CAUSE("out-of-range threads", kb::thread_count(1.5));
    CHECK_THAT(run("certify --scores none --threads -1"), refusing("out-of-range --threads"));
    CHECK_THAT(run("certify --scores none --threads 5000"), refusing("out-of-range --threads"));
}

TEST_CASE("a series of questions gets the answers that each would get alone") {
    random_source random(62);
    for (const kb::bound_entry& entry : kb::bound_catalogue<double>()) {
        if (!entry.parameters.empty()) {
            continue;
        }
        kb::problem problem = random_problem(random, entry.about.needs);
        problem.family = entry.about.needs.family ? kb::convex_combinations(7) : kb::fixed_kernel();
        const kb::solver bound = entry.make(problem, {});
        std::vector<kb::samples_query> queries; // in small steps, with a jump now and then
        for (double epsilon = 0.1; queries.size() < (entry.about.origin == kb::origin::published ? 150U : 4U);
             epsilon *= 0.9999) {
            epsilon = random.below(10) == 0 ? random.spread(1e-5, 0.9) : epsilon;
            queries.push_back({1'000'000'000'000 + queries.size() / 50, epsilon});
        }
        std::vector<kb::cell> found(queries.size());
        kb::answer_each(
            bound, queries.size(), [&](std::size_t at) { return queries[at]; },
            [&](std::size_t at, const kb::cell& answer) { found[at] = answer; }, {}, 2);
        for (std::size_t at = 0; at < queries.size(); ++at) {
            CAPTURE(entry.about.name, at);
            const kb::cell alone = bound.answer(queries[at]);
            CHECK(found[at].status == alone.status);
            CHECK(found[at].required == alone.required);
        }
    }
}

TEST_CASE("sweeps and certificates are the same on any number of threads") {
    const std::string sweep =
        "sweep --solve samples --over tasks --from 1 --to 900 --points 1500 --family pdim:10 "
        "--margin 0.1 --epsilon 0.1 --threads ";
    const std::string curve = run(sweep + "1").out;
    CHECK_THAT(curve, containing("\n10,19929541271\n11,"));
    CHECK(run(sweep + "3").out == curve);

    const Eigen::MatrixXd points =
        Eigen::MatrixXd::Random(2100, 2); // one thread takes longer jobs than three
    const Eigen::MatrixXd support = Eigen::MatrixXd::Random(270, 2);
    const kb::dual_weights weights{Eigen::VectorXd::Random(270), 0.1};
    const kb::pairwise_weights pairwise{Eigen::MatrixXd::Random(9, 2), Eigen::VectorXd::Zero(3), {3, 3, 3}};
    const auto on = [&](kb::thread_count threads) {
        const kb::kernel rbf = kb::rbf_kernel(2);
        return std::pair(
            kb::normalised_margins(rbf, support, weights, points, Eigen::VectorXd::Ones(2100), {}, threads)
                .values(),
            kb::predicted_classes(rbf, support.topRows(9), pairwise, points, {}, threads));
    };
    CHECK((on(1) == on(3)));
}
