# Check a program in every pipeline. Put this in .gitlab-ci.yml, and change the image and
# the two lines that build and check. Commit umpire's Linux executable as tools/umpire.
conformance:
  image: gcc:14
  script:
    - cc -O2 -o ratings main.c
    # Add --known-failures FILE to adopt the check before all of it passes.
    - tools/umpire check table-tennis --format junit -- ./ratings > conformance.xml
  artifacts:
    when: always
    reports:
      junit: conformance.xml
