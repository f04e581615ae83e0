#include "commands.hpp"

#include <iostream>
#include <unistd.h>

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return calculator::run({argv + 1, argv + argc}, std::cout, std::cerr, isatty(STDERR_FILENO) != 0).status;
}
