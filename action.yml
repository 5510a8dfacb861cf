name: proflens
description: Install proflens, check the profiles of a build, and put its coverage into the job's summary
inputs:
  build:
    description: A folder or an archive with profiles, to be checked. Without it, proflens is only installed
    default: ""
  deny:
    description: Codes that fail the step, joined by commas. With empty-raw-profile, a killed test does
    default: ""
  coverage:
    description: Whether to measure the source coverage of the build
    default: "false"
  ignore:
    description: A regular expression for the paths of sources to leave out of the coverage
    default: ""
  min-lines:
    description: The step fails if less than this percentage of the lines ran
    default: ""
  release:
    description: The address of the folder with a release's files. By default, the release of this action's version
    default: ""
runs:
  using: composite
  steps:
    - run: '"$GITHUB_ACTION_PATH/scripts/action/install.sh"'
      shell: bash
      env:
        RELEASE: ${{ inputs.release }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - if: inputs.build != ''
      run: '"$GITHUB_ACTION_PATH/scripts/action/report.sh"'
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        DENY: ${{ inputs.deny }}
        COVERAGE: ${{ inputs.coverage }}
        IGNORE: ${{ inputs.ignore }}
        MIN_LINES: ${{ inputs.min-lines }}
