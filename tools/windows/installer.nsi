; Installs Reprise for one user, without an administrator. package.sh defines the four names.
Unicode true
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

Name "Reprise"
OutFile "${OUTPUT}"
; The folder is fixed, so that it holds nothing of the user's. Their data lies in $LOCALAPPDATA\reprise.
InstallDir "$LOCALAPPDATA\Programs\Reprise"

!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Reprise"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\reprise.exe"

!include MUI2.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Czech
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE Japanese
!insertmacro MUI_LANGUAGE Korean
!insertmacro MUI_LANGUAGE Polish
!insertmacro MUI_LANGUAGE PortugueseBR
!insertmacro MUI_LANGUAGE Romanian
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_LANGUAGE SimpChinese
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE TradChinese
!insertmacro MUI_LANGUAGE Vietnamese

; A double click opens Reprise, unless the suffix has a program already.
!macro OFFER suffix
  WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "Reprise.Replay" ""
  ReadRegStr $0 HKCR "${suffix}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "Reprise.Replay"
  ${EndIf}
!macroend
!macro WITHDRAW suffix
  DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "Reprise.Replay"
  ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
  ${If} $0 == "Reprise.Replay"
    DeleteRegValue HKCU "${CLASSES}\${suffix}" ""
  ${EndIf}
!macroend

!macro FOR_EACH_SUFFIX action
  !insertmacro ${action} .sprp
  !insertmacro ${action} .psprp
  !insertmacro ${action} .crpl2
  !insertmacro ${action} .pcrpl2
  !insertmacro ${action} .ychreplaygz
  !insertmacro ${action} .adozip
  ; SHCNE_ASSOCCHANGED
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro REMOVE_PROGRAM
  ; Every program of ours loads this library, and Windows does not delete one that is loaded. So
  ; nothing is removed while Reprise runs.
  StrCpy $0 "$INSTDIR\bin\libglib-2.0-0.dll"
  ${While} ${FileExists} $0
    Delete $0
    ${If} ${FileExists} $0
      MessageBox MB_RETRYCANCEL|MB_ICONSTOP "$(^FileError_NoIgnore)" /SD IDCANCEL IDRETRY +2
      Abort
    ${EndIf}
  ${EndWhile}
  RMDir /r "$INSTDIR\bin"
  RMDir /r "$INSTDIR\lib"
  RMDir /r "$INSTDIR\share"
!macroend

Section
  ; An older version's plugins would be loaded too.
  IfFileExists "$INSTDIR\bin\reprise.exe" 0 is_new
  !insertmacro REMOVE_PROGRAM
is_new:
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Reprise.lnk" "$INSTDIR\bin\reprise.exe"

  WriteRegStr HKCU "${CLASSES}\Reprise.Replay" "" "Reprise"
  WriteRegStr HKCU "${CLASSES}\Reprise.Replay\DefaultIcon" "" "$INSTDIR\bin\reprise.exe,0"
  WriteRegStr HKCU "${CLASSES}\Reprise.Replay\shell\open\command" "" '"$INSTDIR\bin\reprise.exe" "%1"'
  !insertmacro FOR_EACH_SUFFIX OFFER

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Reprise"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\bin\reprise.exe,0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro REMOVE_PROGRAM
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\NOTICE.txt"
  Delete "$INSTDIR\SOURCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Reprise.lnk"

  DeleteRegKey HKCU "${CLASSES}\Reprise.Replay"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro FOR_EACH_SUFFIX WITHDRAW
SectionEnd
