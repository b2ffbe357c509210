; Installs for the current user, with no elevation. release.py defines the values that are not defined here.
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true

; Windows also checks the uninstaller, and the plug-ins that are unpacked while either program runs.
!define SIGN '"${PYTHON}" signing.py'
!system '${SIGN} "${NSISDIR}/Plugins/${TARGET}/System.dll" --copy-to "${PLUGINS}"' = 0
!system '${SIGN} "${NSISDIR}/Plugins/${TARGET}/nsDialogs.dll" --copy-to "${PLUGINS}"' = 0
!addplugindir "${PLUGINS}"
!uninstfinalize '${SIGN} "%1"' = 0

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GradeApp"
!define DOCUMENT_KEY "Software\Classes\GradeApp.Document"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\GradeApp.exe"
!include MUI2.nsh
!include LogicLib.nsh
!include FileFunc.nsh

Name "GradeApp"
OutFile "${OUTPUT}"
BrandingText "GradeApp ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\GradeApp"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; NSIS picks the system's language, or else the first.
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "Korean"
!insertmacro MUI_LANGUAGE "SimpChinese"

LangString Running ${LANG_ENGLISH} "GradeApp is running. Close it, then choose Retry."
LangString Running ${LANG_KOREAN} "GradeApp이 실행 중입니다. 프로그램을 닫고 다시 시도하세요."
LangString Running ${LANG_SIMPCHINESE} "GradeApp 正在运行。请先关闭，然后重试。"
LangString Document ${LANG_ENGLISH} "GradeApp document"
LangString Document ${LANG_KOREAN} "GradeApp 문서"
LangString Document ${LANG_SIMPCHINESE} "GradeApp 文档"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "GradeApp"
VIAddVersionKey /LANG=0 "FileDescription" "GradeApp Setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "GradeApp"

; A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${Do}
    ${IfNot} ${FileExists} "$INSTDIR\${PROGRAM}"
      ${Break}
    ${EndIf}
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only the program's own files, by name: someone may have saved a document beside them.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "GradeApp.exe"
  !insertmacro WaitUntilClosed "gradeapp-cli.exe"
  ${If} ${FileExists} "$INSTDIR\GradeApp.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "$INSTDIR\GradeApp.exe"
  Delete "$INSTDIR\gradeapp-cli.exe"
!macroend

!macro TellExplorer
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\GradeApp.lnk" "$INSTDIR\GradeApp.exe"

  WriteRegStr HKCU "Software\Classes\.gradeapp" "" "GradeApp.Document"
  WriteRegStr HKCU "${DOCUMENT_KEY}" "" "$(Document)"
  WriteRegStr HKCU "${DOCUMENT_KEY}\DefaultIcon" "" "$INSTDIR\GradeApp.exe,0"
  WriteRegStr HKCU "${DOCUMENT_KEY}\shell\open\command" "" '"$INSTDIR\GradeApp.exe" "%1"'

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "GradeApp"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\GradeApp.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "GradeApp"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" $0
  !insertmacro TellExplorer
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\GradeApp.lnk"
  DeleteRegKey HKCU "Software\Classes\.gradeapp"
  DeleteRegKey HKCU "${DOCUMENT_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"

  ; Untitled work and snapshots are documents, and stay.
  Delete "$LOCALAPPDATA\GradeApp\preferences.ini"
  Delete "$LOCALAPPDATA\GradeApp\imports.json"
  Delete "$LOCALAPPDATA\GradeApp\errors.log"
  RMDir "$LOCALAPPDATA\GradeApp\untitled"
  RMDir "$LOCALAPPDATA\GradeApp\snapshots"
  RMDir "$LOCALAPPDATA\GradeApp"
  !insertmacro TellExplorer
SectionEnd
