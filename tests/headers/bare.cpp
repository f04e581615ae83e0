/// The published bounds need only the standard library.
#include <kernbound/bounds/corollaries.hpp>
#include <kernbound/bounds/cortes.hpp>
#include <kernbound/bounds/mohri.hpp>
#include <kernbound/covering/distance_samples.hpp>
#include <kernbound/families/gaussian.hpp>
#include <kernbound/solve.hpp>

#if defined(BOOST_CONFIG_HPP) || defined(BOOST_MATH_TOOLS_CONFIG_HPP) || defined(EIGEN_WORLD_VERSION)
#error "a published bound's header includes Boost or Eigen"
#endif

int main() {
    const kernbound::multitask bound{{.family = kernbound::with_pseudodimension(10), .margin = 0.1}};
    return kernbound::required_samples(bound, {.tasks = 10, .epsilon = 0.1}).value() == 19929541271 ? 0 : 1;
}
