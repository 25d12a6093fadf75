// Copy this into the game's own Code folder. IChat stands for the game's chat and its commands.
using Motorpool;

namespace Applejack.Vehicles;

/// <summary>Lets a player type "/stuck I fell through the bridge", and tells them what becomes of it.</summary>
public static class StuckCommand
{
    /// <summary>The character is the one whose connection sent the command, never one that the client names.</summary>
    public static void Bind(Link link, IChat chat)
    {
        void Tell(CallUpdate update) => chat.Tell(new CharacterId(update.CharacterId), update.Sentence);

        chat.AddCommand("stuck", (sender, words) => Tell(link.CallForHelp(sender.Value, words)));
        link.CallUpdated += Tell;
    }
}
