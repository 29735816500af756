<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/reprise/Reprise">
    <file preprocess="xml-stripblanks">library/rp-entry-list.ui</file>
    <file preprocess="xml-stripblanks">chart/rp-chart-page.ui</file>
    <file preprocess="xml-stripblanks">chart/rp-chart-view.ui</file>
    <file preprocess="xml-stripblanks">run/rp-comparison-panel.ui</file>
    <file preprocess="xml-stripblanks">edit/rp-edit-form.ui</file>
    <file preprocess="xml-stripblanks">edit/rp-editor.ui</file>
    <file preprocess="xml-stripblanks">edit/rp-effects-page.ui</file>
    <file preprocess="xml-stripblanks">common/rp-figure.ui</file>
    <file preprocess="xml-stripblanks">common/rp-folder-row.ui</file>
    <file preprocess="xml-stripblanks">common/rp-practise-button.ui</file>
    <file preprocess="xml-stripblanks">preferences/rp-game-preferences.ui</file>
    <file preprocess="xml-stripblanks">preferences/rp-general-preferences.ui</file>
    <file preprocess="xml-stripblanks">run/rp-hit-table.ui</file>
    <file preprocess="xml-stripblanks">chart/rp-insight-panel.ui</file>
    <file preprocess="xml-stripblanks">chart/rp-passage-row.ui</file>
    <file preprocess="xml-stripblanks">video/rp-job-row.ui</file>
    <file preprocess="xml-stripblanks">video/rp-layout-editor.ui</file>
    <file preprocess="xml-stripblanks">video/rp-layout-panel.ui</file>
    <file preprocess="xml-stripblanks">video/rp-layout-row.ui</file>
    <file preprocess="xml-stripblanks">library/rp-library-page.ui</file>
    <file preprocess="xml-stripblanks">run/rp-notes-panel.ui</file>
    <file preprocess="xml-stripblanks">preferences/rp-playback-preferences.ui</file>
    <file preprocess="xml-stripblanks">preferences/rp-recording-preferences.ui</file>
    <file preprocess="xml-stripblanks">video/rp-render-dialog.ui</file>
    <file preprocess="xml-stripblanks">video/rp-render-preview.ui</file>
    <file preprocess="xml-stripblanks">video/rp-sound-group.ui</file>
    <file preprocess="xml-stripblanks">edit/rp-repack-dialog.ui</file>
    <file preprocess="xml-stripblanks">run/rp-passage-bar.ui</file>
    <file preprocess="xml-stripblanks">run/rp-run-page.ui</file>
    <file preprocess="xml-stripblanks">library/rp-run-table.ui</file>
    <file preprocess="xml-stripblanks">library/rp-sidebar.ui</file>
    <file preprocess="xml-stripblanks">edit/rp-strip-dialog.ui</file>
    <file preprocess="xml-stripblanks">run/rp-summary-panel.ui</file>
    <file preprocess="xml-stripblanks">run/rp-tuf-panel.ui</file>
    <file preprocess="xml-stripblanks">common/rp-tag-popover.ui</file>
    <file preprocess="xml-stripblanks">player/rp-preview.ui</file>
    <file preprocess="xml-stripblanks">player/rp-timeline.ui</file>
    <file preprocess="xml-stripblanks">trace/rp-trace-inspector.ui</file>
    <file preprocess="xml-stripblanks">trace/rp-trace-page.ui</file>
    <file preprocess="xml-stripblanks">trace/rp-trace-query.ui</file>
    <file preprocess="xml-stripblanks">player/rp-transport.ui</file>
    <file preprocess="xml-stripblanks">preferences/rp-video-preferences.ui</file>
    <file preprocess="xml-stripblanks">video/rp-queue-page.ui</file>
    <file preprocess="xml-stripblanks">rp-window.ui</file>
    <file preprocess="xml-stripblanks">rp-shortcuts-dialog.ui</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-select-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-tag-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-chart-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-trace-symbolic.svg</file>
    <file preprocess="xml-stripblanks">icons/scalable/actions/rp-trophy-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.reprise.Reprise.svg">icons/io.github.reprise.Reprise.svg</file>
    <file>style.css</file>
  </gresource>
</gresources>
