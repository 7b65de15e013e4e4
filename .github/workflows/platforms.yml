# The runtime and its own tests with compilers that .ci/run cannot reach.
name: platforms
on: [push, pull_request]
permissions:
  contents: read

jobs:
  msvc:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - shell: cmd
        run: |
          for /f "usebackq delims=" %%i in (`vswhere -latest -property installationPath`) do call "%%i\VC\Auxiliary\Build\vcvars64.bat"
          cmake --preset msvc && cmake --build build/msvc && ctest --test-dir build/msvc --output-on-failure

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: command -v ninja || brew install ninja
      - run: cmake --preset macos && cmake --build build/macos && ctest --test-dir build/macos --output-on-failure
