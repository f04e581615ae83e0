#include <iostream>
#include <kernbound/kernbound.hpp>
namespace kb = kernbound;

int main() {
    const kb::problem problem{.family = kb::with_pseudodimension(10), .margin = 0.1};
    std::cout << kb::required_tasks(kb::lifelong{problem}, {.samples = 1e12, .epsilon = 0.1}) << '\n'
              << kb::required_tasks(kb::sharp_lifelong{problem}, {.samples = 1e6, .epsilon = 0.1}) << '\n'
              << kb::required_tasks(kb::sharp_lifelong{problem}, {.samples = 5000, .epsilon = 0.1}) << '\n';
}
