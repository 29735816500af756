using UnityEngine;

// Each `instance` is left pointing at its destroyed object once its scene has gone.
public class ADOBase : MonoBehaviour
{
    public static scrController controller => scrController.instance;
    public static scrConductor conductor => scrConductor.instance;
    public static scrLevelMaker lm => scrLevelMaker.instance;
    public static scrLoader loader => scrLoader.instance;
    public static scnEditor editor => scnEditor.instance;
    public static scnGame customLevel => scnGame.instance;
    public static scrPlayerManager playerManager => scrPlayerManager.instance;
    public static string sceneName => scrLoader.Scene;
    public static bool isScnGame => sceneName == "scnGame";
    public static bool isOfficialLevel => !editor && (!isScnGame || GCS.internalLevelName != null);
}
