# docs/project/releasing.md lists the settings that this needs.
name: Release
on:
  workflow_dispatch:
    inputs:
      version:
        description: The version to release, such as 1.2.3
        type: string
        required: true

permissions:
  contents: read

concurrency: release

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  release:
    needs: checks
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    environment: release
    env:
      VERSION: ${{ inputs.version }}
    permissions:
      # It pushes a branch and a tag, and drafts a release.
      contents: write
    steps:
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0
        persist-credentials: false
    - uses: ./.github/actions/setup

    # Until a release's branch is merged, make cannot know of it, and would move its images' tags.
    - name: Refuse to overtake a release that is not merged
      run: |
        unmerged=$(git tag --list 'v*' --no-merged HEAD)
        if [[ $unmerged ]]; then
          echo "First merge the release $unmerged" >&2
          exit 1
        fi

    - name: Log in to the registry
      env:
        HOST: ${{ vars.REGISTRY_HOST }}
        USERNAME: ${{ secrets.REGISTRY_USERNAME }}
        PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
      run: docker login "${HOST:?set the variable REGISTRY_HOST}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"

    - name: Push and sign
      env:
        SIGNING_KEY: ${{ secrets.COSIGN_PRIVATE_KEY }}
        COSIGN_PASSWORD: ${{ secrets.COSIGN_PASSWORD }}
      run: COSIGN_KEY=${SIGNING_KEY:+env://SIGNING_KEY} make release

    - name: Record the release, and draft its page
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        git config user.name "$GITHUB_ACTOR"
        git config user.email "$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com"
        git add --all
        git commit --message "Release $VERSION"
        git tag "v$VERSION"
        gh auth setup-git
        git push --atomic origin "HEAD:refs/heads/release-$VERSION" "v$VERSION"
        mapfile -t files < <(awk '{print "dist/" $2}' dist/checksums.txt)
        gh release create "v$VERSION" --draft --verify-tag --title "$VERSION" --notes "See CHANGELOG.md." "${files[@]}" dist/checksums.txt*

    - name: Keep the folders for OLM and the community repositories
      uses: actions/upload-artifact@v4
      with:
        name: olm
        path: |
          dist/olm
          dist/olm-v1
          dist/operatorhub
          dist/openshift
