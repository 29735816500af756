<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise">
    <file preprocess="xml-stripblanks">rp-chart-list.ui</file>
    <file preprocess="xml-stripblanks">rp-chart-page.ui</file>
    <file preprocess="xml-stripblanks">rp-chart-view.ui</file>
    <file preprocess="xml-stripblanks">rp-comparison-panel.ui</file>
    <file preprocess="xml-stripblanks">rp-edit-form.ui</file>
    <file preprocess="xml-stripblanks">rp-editor.ui</file>
    <file preprocess="xml-stripblanks">rp-effects-page.ui</file>
    <file preprocess="xml-stripblanks">rp-folder-row.ui</file>
    <file preprocess="xml-stripblanks">rp-game-button.ui</file>
    <file preprocess="xml-stripblanks">rp-game-page.ui</file>
    <file preprocess="xml-stripblanks">rp-general-page.ui</file>
    <file preprocess="xml-stripblanks">rp-hit-table.ui</file>
    <file preprocess="xml-stripblanks">rp-insight-panel.ui</file>
    <file preprocess="xml-stripblanks">rp-job-row.ui</file>
    <file preprocess="xml-stripblanks">rp-library-page.ui</file>
    <file preprocess="xml-stripblanks">rp-notes-panel.ui</file>
    <file preprocess="xml-stripblanks">rp-playback-page.ui</file>
    <file preprocess="xml-stripblanks">rp-problem-list.ui</file>
    <file preprocess="xml-stripblanks">rp-recording-page.ui</file>
    <file preprocess="xml-stripblanks">rp-render-dialog.ui</file>
    <file preprocess="xml-stripblanks">rp-repack-dialog.ui</file>
    <file preprocess="xml-stripblanks">rp-run-page.ui</file>
    <file preprocess="xml-stripblanks">rp-run-table.ui</file>
    <file preprocess="xml-stripblanks">rp-sidebar.ui</file>
    <file preprocess="xml-stripblanks">rp-strip-dialog.ui</file>
    <file preprocess="xml-stripblanks">rp-summary-panel.ui</file>
    <file preprocess="xml-stripblanks">rp-tag-popover.ui</file>
    <file preprocess="xml-stripblanks">rp-timeline.ui</file>
    <file preprocess="xml-stripblanks">rp-trace-inspector.ui</file>
    <file preprocess="xml-stripblanks">rp-trace-list.ui</file>
    <file preprocess="xml-stripblanks">rp-trace-page.ui</file>
    <file preprocess="xml-stripblanks">rp-trace-query.ui</file>
    <file preprocess="xml-stripblanks">rp-transport.ui</file>
    <file preprocess="xml-stripblanks">rp-video-page.ui</file>
    <file preprocess="xml-stripblanks">rp-videos-page.ui</file>
    <file preprocess="xml-stripblanks">rp-window.ui</file>
    <file preprocess="xml-stripblanks">gtk/help-overlay.ui</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-select-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-tag-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-chart-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-trace-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-trophy-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.reprise.Reprise.svg">icons/io.github.reprise.Reprise.svg</file>
    <file>style.css</file>
  </gresource>
</gresources>
