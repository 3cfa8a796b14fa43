// usage: fuzz --target=NAME [libFuzzer's options]. libFuzzer leaves options with two dashes alone.

#include <scenario/threads.hpp>

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

#include "tests/fuzz/targets/targets.hpp"

namespace {
const scenario::fuzz::Target* chosen = nullptr;
}

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    scenario::set_thread_count(1);
    for (const char* argument : std::span{*argv, static_cast<std::size_t>(*argc)}) {
        for (const auto& target : scenario::fuzz::targets()) {
            if (argument == fmt::format("--target={}", target.name)) {
                chosen = &target;
                return 0;
            }
        }
    }
    fmt::print(stderr, "give --target=NAME, with the name of a folder in tests/fuzz/inputs\n");
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static_cast<void>(chosen->refusal({"input", std::string(data, data + size)}));
    return 0;
}
