using Sandbox;

namespace Motorpool;

/// <summary>
/// The two settings, which the server's command line gives. Protected keeps other game code from reading the key or
/// redirecting it. Neither may ever be Replicated, UserInfo or Saved.
/// </summary>
internal static class ConsoleCommands
{
    [ConVar("motorpool_url", ConVarFlags.Protected, Help = "Motorpool's address")]
    public static string? Url { get; set; }

    [ConVar("motorpool_key", ConVarFlags.Protected | ConVarFlags.Hidden, Help = "This server's key")]
    public static string? Key { get; set; }

    [ConCmd("motorpool_status", Help = "Prints the state of the link to Motorpool")]
    public static void PrintStatus() =>
        EnginePlatform.Logger.Info($"{MotorpoolSystem.Current?.Link?.Status() ?? "Motorpool is not connected here."}");
}
